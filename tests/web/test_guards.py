"""Host, Origin and the browser's safety headers."""

from types import SimpleNamespace

import ifaddr
import pytest

from tablejudge.web.server import hosts_for, urls_for


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8642", 200),
        ("LOCALHOST", 200),
        ("[::1]:8642", 200),
        ("elsewhere.example", 403),
        ("localhost.elsewhere.example", 403),
        ("127.0.0.1.elsewhere.example:80", 403),
        ("localhost@elsewhere.example", 403),
        ("192.0.2.7:8642", 403),
    ],
)
def test_only_loopback_names_are_answered(client, host, status):
    assert client.get("/app/status", headers={"Host": host}).status_code == status


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "null", "http://127.0.0.1:1"])
def test_another_sites_page_is_refused(client, origin):
    response = client.post("/api/ask", json={}, headers={"Origin": origin})
    assert (response.status_code, response.json()["error"]["code"]) == (403, "forbidden")
    assert "access-control-allow-origin" not in response.headers


def test_the_servers_own_page_is_answered(client, club_server):
    headers = {"Origin": club_server.url.rstrip("/")}
    assert client.post("/app/pack", json={"rules": "armada"}, headers=headers).is_success


@pytest.mark.parametrize("path", ["/", "/docs", "/photo/photo.js", "/missing"])
def test_every_reply_has_a_strict_policy(client, path):
    policy = client.get(path).headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize("path", ["/..%2fapp.py", "/docs/..%2fapp.py", "/%00", "/" + "x" * 5000])
def test_only_the_pages_own_files_are_served(client, path):
    assert client.get(path).status_code == 404


def test_on_a_network_any_address_is_accepted_but_no_strange_name():
    hosts = hosts_for("Games-PC", "192.0.2.7")
    assert all(map(hosts.allow, ["192.0.2.7:8642", "games-pc:8642", "[2001:db8::1]", "localhost"]))
    assert not hosts.allow("elsewhere.example:8642")


def test_a_phone_is_given_the_home_networks_address_first(monkeypatch):
    own = ["127.0.0.1", "172.17.0.1", ("fe80::1", 0, 2), "169.254.3.3", "192.168.1.20"]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=ip) for ip in own])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    assert urls_for("0.0.0.0", 80) == [
        "http://192.168.1.20:80/",
        "http://172.17.0.1:80/",
        "http://127.0.0.1:80/",
    ]
