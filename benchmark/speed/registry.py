"""A registry on loopback that makes up inert packages: p0, p1 and so on, each in the versions 1.0.0 and 1.0.1."""

import base64
import gzip
import hashlib
import io
import json
import re
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

VERSIONS = ("1.0.0", "1.0.1")


def gains_script(number):
    return number % 10 == 0


def manifest(number, version):
    fields = {"name": f"p{number}", "version": version}
    if number % 10 == 5 or (gains_script(number) and version == VERSIONS[1]):
        fields["scripts"] = {"postinstall": "node index.js"}
    if number % 100 == 7:
        fields["dependencies"] = {f"p{number + 1}": "^1.0.0"}
    return fields


def tarball(number, version):
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w") as tar:
        for name, text in {"package.json": json.dumps(manifest(number, version)), "index.js": "process.cwd();\n"}.items():
            entry = tarfile.TarInfo(f"package/{name}")
            entry.size = len(text)
            tar.addfile(entry, io.BytesIO(text.encode()))
    return gzip.compress(archive.getvalue(), mtime=0)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def release(self, number, version):
        digest = base64.b64encode(hashlib.sha512(tarball(number, version)).digest()).decode()
        dist = {"integrity": f"sha512-{digest}", "tarball": f"{self.server.url}p{number}/-/p{number}-{version}.tgz"}
        return {**manifest(number, version), "dist": dist}

    def body(self):
        if asked := re.fullmatch(r"/p(\d+)/-/p\d+-(1\.0\.[01])\.tgz", self.path):
            return tarball(int(asked[1]), asked[2])
        if asked := re.fullmatch(r"/p(\d+)/(1\.0\.[01])", self.path):
            return json.dumps(self.release(int(asked[1]), asked[2])).encode()
        if asked := re.fullmatch(r"/p(\d+)", self.path):
            versions = {version: self.release(int(asked[1]), version) for version in VERSIONS}
            return json.dumps({"name": self.path[1:], "dist-tags": {"latest": VERSIONS[1]}, "versions": versions}).encode()
        return b""

    def do_GET(self):
        body = self.body()
        self.send_response(200 if body else 404)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def handle(self):
        try:
            super().handle()
        except ConnectionError:
            pass  # The benchmark kills its client.

    def log_message(self, *_):
        pass


def start():
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.url = f"http://127.0.0.1:{server.server_port}/"
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server
