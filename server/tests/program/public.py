"""A player's side of the web port, and a studio's accounts."""
import base64
import contextlib
import hashlib
import hmac
import http.client
import json
import subprocess

from harness import PATIENCE_S


def ask(server, path, body=None, token=None, method=None):
    """Returns the status and the parsed body."""
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    with contextlib.closing(http.client.HTTPConnection(server.web, timeout=PATIENCE_S)) as link:
        link.request(method or ("GET" if body is None else "POST"), path,
                     None if body is None else json.dumps(body), headers)
        response = link.getresponse()
        return response.status, json.loads(response.read() or "null")


def play(server, token=None, **body):
    status, answer = ask(server, "/v1/play", body, token)
    assert status == 200, answer
    return answer


def _part(content):
    raw = content if isinstance(content, bytes) else json.dumps(content).encode()
    return base64.urlsafe_b64encode(raw).rstrip(b"=").decode()


def jwt(claims, algorithm="HS256", key=b""):
    """`key` is a secret, or for RS256 a private key's file."""
    text = f"{_part({'alg': algorithm, 'typ': 'JWT'})}.{_part(claims)}"
    signature = b""
    if algorithm == "HS256":
        signature = hmac.digest(key, text.encode(), hashlib.sha256)
    elif algorithm == "RS256":
        signature = subprocess.run(["openssl", "dgst", "-sha256", "-sign", key], input=text.encode(),
                                   capture_output=True, check=True).stdout
    return f"{text}.{_part(signature)}"
