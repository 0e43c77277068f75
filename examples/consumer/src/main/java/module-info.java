module example {
    requires dev.behaviorlock.npm;
}
