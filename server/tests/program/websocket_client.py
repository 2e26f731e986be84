"""A plain WebSocket client, and a bridge that carries a UDP player's datagrams over one."""
import base64
import http.client
import select
import socket
import struct
import threading

from harness import PATIENCE_S

TEXT, BINARY, CLOSE = 1, 2, 8
SNAPSHOT = 25


def dial(address, tls=None, receive_buffer=None, source="127.0.0.1"):
    host, port = address.rsplit(":", 1)
    connection = socket.socket()
    connection.bind((source, 0))
    if receive_buffer:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
    connection.settimeout(PATIENCE_S)
    connection.connect((host, int(port)))
    return tls.wrap_socket(connection, server_hostname=host) if tls else connection


class WebSocket:
    def __init__(self, address, headers=None, **options):
        self.socket = dial(address, **options)
        headers = {"Host": address, "Upgrade": "websocket", "Connection": "Upgrade",
                   "Sec-WebSocket-Key": base64.b64encode(bytes(16)).decode(),
                   "Sec-WebSocket-Version": "13"} | (headers or {})
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self.socket.sendall(f"GET /v1/socket HTTP/1.1\r\n{lines}\r\n".encode())
        with http.client.HTTPResponse(self.socket) as response:
            response.begin()
            self.status = response.status

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    def send(self, payload, opcode=BINARY, times=1):
        size = len(payload)
        length = bytes([0x80 | size]) if size < 126 else struct.pack(">BH", 0x80 | 126, size)
        self.socket.sendall((bytes([0x80 | opcode]) + length + bytes(4) + payload) * times)

    def read(self, size):
        data = b""
        while len(data) < size:
            if not (part := self.socket.recv(size - len(data))):
                raise ConnectionResetError
            data += part
        return data

    def receive(self):
        """The next message, or None once the server has closed it."""
        try:
            first, size = self.read(2)
            payload = self.read(struct.unpack(">H", self.read(2))[0] if size == 126 else size)
        except ConnectionError:
            return None
        return None if first & 0x0F == CLOSE else payload


class Bridge(threading.Thread):
    """`game` is the address for the player. `snapshots` has each one's counter, as it is read."""

    def __init__(self, websocket):
        super().__init__()
        self.websocket = websocket
        self.udp = socket.socket(type=socket.SOCK_DGRAM)
        self.udp.bind(("127.0.0.1", 0))
        self.game = "{}:{}".format(*self.udp.getsockname())
        self.snapshots = []
        self.is_reading = self.is_running = True

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.is_running = False
        self.join()
        self.udp.close()

    def run(self):
        while self.is_running:
            sources = [self.udp, self.websocket.socket] if self.is_reading else [self.udp]
            ready, _, _ = select.select(sources, [], [], 0.02)
            if self.udp in ready:
                datagram, player = self.udp.recvfrom(2048)
                self.websocket.send(datagram)
            if self.websocket.socket in ready:
                if (datagram := self.websocket.receive()) is None:
                    return
                if datagram[0] == SNAPSHOT:
                    self.snapshots.append(int.from_bytes(datagram[1:3], "little"))
                self.udp.sendto(datagram, player)
