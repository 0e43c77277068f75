require(process.argv[2]).where();
