"""A network between a browser and a web port, which a test can make worse."""
import contextlib
import random
import selectors
import socket
import threading


def listen_on_both():
    """A TCP and a UDP socket with the same port, as a web port has."""
    while True:
        tcp = socket.create_server(("127.0.0.1", 0))
        udp = socket.socket(type=socket.SOCK_DGRAM)
        with contextlib.suppress(OSError):
            udp.bind(tcp.getsockname())
            return tcp, udp
        tcp.close()
        udp.close()


class Relay(contextlib.AbstractContextManager):
    def __init__(self, web, udp_loss=0.0):
        host, port = web.rsplit(":", 1)
        self.target = host, int(port)
        self.udp_loss = udp_loss
        self.dropped = 0
        self.chance = random.Random(1)
        self.network = 0
        self.flows = {}
        self.selector = selectors.DefaultSelector()
        self.tcp, self.udp = listen_on_both()
        self.url = "http://127.0.0.1:%d" % self.tcp.getsockname()[1]
        self.watch(self.tcp, self.accept)
        self.watch(self.udp, self.pass_datagram_up)
        self.is_open = True
        self.thread = threading.Thread(target=self.run)
        self.thread.start()

    def __exit__(self, *_):
        self.is_open = False
        self.thread.join()
        for key in list(self.selector.get_map().values()):
            key.fileobj.close()
        self.selector.close()

    def change_network(self):
        """Every connection so far goes silent for good, and neither end is told."""
        self.network += 1

    def watch(self, source, handler, *arguments):
        self.selector.register(source, selectors.EVENT_READ, lambda: handler(source, *arguments))

    def run(self):
        while self.is_open:
            for key, _ in self.selector.select(0.05):
                with contextlib.suppress(OSError):
                    key.data()

    def accept(self, listener):
        near, far = listener.accept()[0], socket.create_connection(self.target)
        for source, destination in (near, far), (far, near):
            source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            self.watch(source, self.pass_bytes, destination, self.network)

    def pass_bytes(self, source, destination, network):
        data = b""
        with contextlib.suppress(ConnectionError):
            data = source.recv(65536)
        if not data:
            self.selector.unregister(source)
            source.close()
        if network != self.network:
            return
        if data:
            destination.sendall(data)
        else:
            destination.shutdown(socket.SHUT_RDWR)

    def carries(self, network):
        is_carried = network == self.network and self.chance.random() >= self.udp_loss
        self.dropped += not is_carried
        return is_carried

    def pass_datagram_up(self, source):
        data, sender = source.recvfrom(65536)
        if sender not in self.flows:
            far = socket.socket(type=socket.SOCK_DGRAM)
            far.connect(self.target)
            self.flows[sender] = far, self.network
            self.watch(far, self.pass_datagram_down, sender, self.network)
        far, network = self.flows[sender]
        if self.carries(network):
            far.send(data)

    def pass_datagram_down(self, source, receiver, network):
        data = source.recv(65536)
        if self.carries(network):
            self.udp.sendto(data, receiver)
