"""The server's guards and limits, and the command. Every request goes to loopback."""

import json
import signal
import socket
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from support import ENDLESS, ROOT, ricochet
from web_support import GAME, PATIENCE, SHORT, command, eventually, serving

from ricochet_solver import load
from ricochet_solver.cli.play import _invite
from ricochet_solver.web.links import read_link, write_link
from ricochet_solver.web.server import LOOPBACK, MOST_SEARCHES, lan_addresses, listen

JSON = {"Content-Type": "application/json"}


@contextmanager
def sent(port, path, body=None, **headers):
    with closing(HTTPConnection(LOOPBACK, port, timeout=PATIENCE)) as connection:
        connection.request("POST" if body else "GET", path, body, JSON | headers)
        with connection.getresponse() as response:
            yield response


def get(port, path="/", body=None, **headers):
    with sent(port, path, body, **headers) as response:
        response.text = response.read().decode()
    return response


def asking(name, puzzle):
    return json.dumps({"ask": name, "link": write_link(puzzle)})


def reply_of(text):
    return json.loads(text.splitlines()[-1])["reply"]


def given_to(process):
    puzzles = json.loads(get(urlsplit(process.url).port, "/given").text)["puzzles"]
    return [read_link(entry["link"]) for entry in puzzles]


def test_only_its_own_host_and_origin_are_answered(server):
    port, body = server.port, asking("position", GAME)
    for host in f"{LOOPBACK}:{port}", f"localhost:{port}":
        assert get(port, "/api", body, Host=host, Origin=f"http://{host}").status == 200
    for host in f"other.test:{port}", f"{LOOPBACK}.other.test", "localhost.other.test", "":
        assert get(port, Host=host).status == 403
    for origin in "http://other.test", "null", f"http://{LOOPBACK}:{port + 1}":
        assert get(port, "/api", body, Origin=origin).status == 403


def test_only_the_pages_files_are_served_and_under_a_policy(server):
    page = get(server.port)
    assert "default-src 'none'; script-src 'self';" in page.headers["Content-Security-Policy"]
    assert get(server.port, "/main.js").headers["Content-Type"].startswith("text/javascript")
    for path in "/../server.py", "/%2e%2e/server.py", f"/{__file__}", "/styles":
        assert get(server.port, path).status == 404


def test_a_request_is_one_json_object_of_limited_size(server, monkeypatch):
    body = asking("position", GAME)
    assert get(server.port, "/api", body, **{"Content-Type": "text/plain"}).status == 415
    for bad in "[]", "{", "[" * 100_000:
        assert get(server.port, "/api", bad).status == 400
    monkeypatch.setattr("ricochet_solver.web.server.MOST_BYTES", len(body) - 1)
    assert get(server.port, "/api", body).status == 413


HEAD = f"POST /api HTTP/1.1\r\nHost: {LOOPBACK}\r\nContent-Type: application/json\r\n"
WHOLE = f"GET /given HTTP/1.1\r\nHost: {LOOPBACK}\r\n\r\n"


def trickle(client, text):
    for letter in text:
        client.sendall(letter.encode())
        time.sleep(0.1)


def test_a_half_sent_request_is_not_kept_open(server):
    body = HEAD + "Content-Length: 9\r\n\r\n{"
    with ExitStack() as stack:
        address = LOOPBACK, server.port
        texts = ["", HEAD, body, WHOLE + HEAD, WHOLE + body, body.replace("json", "html")]
        clients = [stack.enter_context(socket.create_connection(address, 20)) for _ in texts]
        for client, text in zip(clients, texts, strict=True):
            client.sendall(text.encode())
        with socket.create_connection(address) as slow, pytest.raises(ConnectionError):
            trickle(slow, HEAD + "X: " + "x" * 100)
        for client in clients:
            while client.recv(1 << 16):  # This would time out, if the server did not hang up.
                pass


def test_a_large_request_may_pause_and_a_search_may_outlast_the_time_to_send(server, monkeypatch):
    monkeypatch.setattr("ricochet_solver.web.server._SECONDS_TO_SEND", 0.5)
    body = asking("solve", ENDLESS).ljust(200_000)
    with socket.create_connection((LOOPBACK, server.port), PATIENCE) as client:
        client.sendall(f"{HEAD}Content-Length: {len(body)}\r\n\r\n{body[:-1]}".encode())
        time.sleep(0.7)
        client.sendall(b" ")
        assert client.recv(12) == b"HTTP/1.1 200"
    with sent(server.port, "/api", body.strip()) as search:
        assert all("progress" in json.loads(search.readline()) for _ in range(5))
    eventually(lambda: not server.searches)


def test_a_search_has_a_memory_budget(server, monkeypatch):
    monkeypatch.setattr("ricochet_solver.web.server.default_memory", lambda: 30 << 20)
    assert reply_of(get(server.port, "/api", asking("solve", ENDLESS)).text)["status"] == "gave_up"


def test_long_searches_do_not_hold_up_the_rest_and_end_with_their_clients(server):
    port = server.port
    with ExitStack() as clients:
        for count in range(1, MOST_SEARCHES + 2):
            search = clients.enter_context(sent(port, "/api", asking("solve", ENDLESS)))
            assert "progress" in json.loads(search.readline())
            if count == 1:
                assert len(reply_of(get(port, "/api", asking("solve", SHORT)).text)["moves"]) == 3
        assert reply_of(get(port, "/api", asking("position", GAME)).text)["id"] == GAME.name
        assert len(server.searches) == MOST_SEARCHES + 1
        first = json.dumps({"ask": "first", "rule": "turn"})
        assert reply_of(get(port, "/api", first).text)["rule"] == "turn"
        photo = clients.enter_context(sent(port, "/api", '{"ask": "photo", "file": ""}'))
        assert json.loads(photo.readline())["progress"]["isWaiting"]
    eventually(lambda: not server.searches)


def test_with_a_token_nothing_is_answered_without_it():
    with serving(token="sesame") as server:
        port, body = server.port, asking("position", GAME)
        for path in "/", "/given", "/main.js", "/?token=", "/?token=sesam", "/?token=%C3%A9":
            assert get(port, path).status == 403
        assert get(port, "/api", body, Cookie=f"ricochet-{port}=barley").status == 403
        cookie, *traits = get(port, "/?token=sesame").headers["Set-Cookie"].split("; ")
        assert f"Max-Age={30 * 24 * 3600}" in traits
        assert get(port, "/api", body, Cookie=cookie).status == 200
        assert get(port, Cookie=cookie, Host="other.test").status == 403


def test_it_listens_on_loopback_and_passes_over_a_default_port_that_is_taken(monkeypatch):
    with listen(0, lan=False) as taken:
        address, port = taken.getsockname()
        monkeypatch.setattr("ricochet_solver.web.server.DEFAULT_PORT", port)
        with listen(None, lan=False) as other:
            assert (address, other.getsockname()[1] > port) == (LOOPBACK, True)
        status, output, errors = ricochet("play", "--no-browser", "--port", port)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert f"port {port} is in use" in errors


def test_the_command_hands_the_page_its_input_with_the_reading_options():
    samples = ROOT / "docs" / "samples.txt"
    with command(samples, "--rule", "turn") as process:
        assert given_to(process) == [puzzle.replace(rule="turn") for puzzle in load(samples)]
        assert json.loads(get(urlsplit(process.url).port, "/given").text)["rule"] == "turn"
    with command("--no-rebound") as process:
        assert [(it.rebound, it.rule) for it in given_to(process)] == [(False, "turn")]


def test_the_command_completes_a_bare_board_after_its_options_but_refuses_a_bad_one(tmp_path):
    path = tmp_path / "bare.json"
    path.write_text('{"tiles": ["1A", "2A", "3A", "4A"]}')
    with command(path, "--robot", "blue@3,3", "--rule", "turn") as process:
        (puzzle,) = given_to(process)
        assert "the page chose the target itself" in process.stderr.readline()
    assert (dict(puzzle.robots), puzzle.lead, puzzle.rule) == ({"blue": (3, 3)}, "blue", "turn")
    status, output, errors = ricochet("play", "--no-browser", path, "--robot", "blue@30,3")
    assert (status, output, errors.count("\n"), "bare.json" in errors) == (2, "", 1, True)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_lan_prints_a_secret_link_and_an_interrupt_ends_a_search_quietly():
    with command("--lan") as process:
        url = urlsplit(process.url)
        assert (url.hostname, len(url.query) > 25) == (LOOPBACK, True)
        assert get(url.port).status == 403
        with sent(url.port, f"/api?{url.query}", asking("solve", ENDLESS)) as search:
            search.readline()
            process.send_signal(signal.SIGINT)
            assert b"reply" not in search.read()  # it has not run out of time or memory
        output, errors = process.stdout.read(), process.stderr.read()
        assert (process.wait(), bool(errors)) == (130, not lan_addresses())
    assert all(f"http://{host}:{url.port}/?{url.query}\n" in output for host in lan_addresses())


def test_phones_are_offered_the_home_networks_address_as_a_code(monkeypatch, capsys):
    ips = [LOOPBACK, "172.17.0.1", ("fe80::1", 0, 2), "169.254.1.1", "192.168.1.5"]
    adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=ip)]) for ip in ips]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert lan_addresses() == ["192.168.1.5", "172.17.0.1"]
    _invite(["the-first-link", "the-second-link"])
    assert "the-second-link\n█" in capsys.readouterr().out
