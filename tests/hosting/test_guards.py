import pytest

from lexserver.api.site import Site
from lexserver.errors import UserError

HOST = "lex.example.org"
not_hosted = pytest.mark.parametrize("public_host", [""])


def code(answer):
    return answer.json["error"]["code"] if answer.status_code >= 400 else "ok"


@pytest.mark.parametrize("public_host", ["", HOST])
def test_every_path_checks_the_host_and_has_a_strict_policy(app, client):
    paths = {rule.rule for rule in app.url_map.iter_rules() if not rule.arguments and "GET" in rule.methods}
    for path in [*paths, "/static/js/api.js", "/api/swagger/css/swagger-ui.css", "/nowhere"]:
        for headers in ({"Host": "other.example"}, {"Host": "other.example", "X-Forwarded-For": "192.0.2.1"}):
            assert client.get(path, headers=headers).status_code == 403, path
        answer = client.head(path)
        policy = answer.headers["Content-Security-Policy"]
        assert "default-src 'self'" in policy and "unsafe" not in policy, path
        if not path.endswith((".js", ".css")):
            assert answer.cache_control.no_store or answer.cache_control.private, path


@not_hosted
@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ({"Origin": "http://localhost", "Sec-Fetch-Site": "same-origin"}, "ok"),
        ({"Host": "[::1]:8642", "Origin": "http://[::1]:8642"}, "ok"),
        ({"Origin": "null"}, "wrong-origin"),
        ({"Origin": ""}, "wrong-origin"),
        ({"Origin": "http://localhost:3000"}, "wrong-origin"),
        ({"Origin": "http://localhost.other.example"}, "wrong-origin"),
        ({"Sec-Fetch-Site": "same-site"}, "wrong-origin"),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"}, "wrong-origin"),
        ({"Host": "localhost.other.example"}, "wrong-host"),
        ({"Host": "["}, "wrong-host"),
    ],
)
def test_writes_come_only_from_our_pages(client, headers, expected):
    assert code(client.post("/api/learners", headers=headers)) == expected


@not_hosted
def test_another_site_may_link_but_not_embed(client):
    def get(mode):
        return client.get("/kanji", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": mode})

    assert (get("navigate").status_code, get("no-cors").status_code) == (200, 403)


@not_hosted
@pytest.mark.parametrize(
    "sign",
    [
        {"HTTP_X_FORWARDED_FOR": "127.0.0.1"},
        {"HTTP_VIA": "1.1 proxy"},
        {"HTTP_X_FORWARDED_PROTO": "https"},
        {"SERVER_PROTOCOL": "HTTP/1.0"},
        {"HTTP_REFERER": f"https://{HOST}/words", "HTTP_SEC_FETCH_SITE": "same-origin"},
    ],
)
def test_nobody_behind_a_proxy_is_the_local_learner(client, sign):
    client.post("/api/saved", json={"item": "heron"})
    assert client.get("/api/saved").json["items"]
    assert client.get("/api/saved", environ_overrides=sign).json["items"] == []


def test_a_hosted_server_has_no_local_learner(client):
    assert not client.get("/api/me").json["local"]
    assert code(client.post("/api/decisions", json={"chunk": "in fact"})) == "editors-only"
    assert "Set-Cookie" in client.post("/api/saved", json={"item": "heron"}).headers


@pytest.mark.parametrize(
    ("public_host", "headers", "expected"),
    [
        (HOST, {"Host": HOST, "Origin": f"https://{HOST}"}, "ok"),
        (HOST, {"Host": "127.0.0.1:8642", "Origin": f"https://{HOST}"}, "ok"),
        (HOST, {"Host": f"{HOST}:8642", "Origin": f"http://{HOST}:8642"}, "ok"),
        (f"https://{HOST.upper()}:8443/", {"Host": HOST, "Origin": f"https://{HOST}:8443"}, "ok"),
        (f"https://{HOST}", {"Host": HOST, "Origin": f"http://{HOST}"}, "wrong-origin"),
        (HOST, {"Host": HOST, "Origin": f"https://other.{HOST}"}, "wrong-origin"),
        (HOST, {"Host": HOST, "Origin": "null"}, "wrong-origin"),
        (HOST, {"Host": "other.example", "X-Forwarded-Host": HOST}, "wrong-host"),
    ],
)
def test_a_hosted_server_knows_its_name(client, headers, expected):
    assert code(client.post("/api/learners", headers=headers)) == expected


@pytest.mark.parametrize(
    ("public_host", "headers", "secure"),
    [
        (HOST, {"X-Forwarded-Proto": "https"}, True),
        (HOST, {"Origin": f"https://{HOST}"}, True),
        (f"https://{HOST}", {}, True),
        (HOST, {}, False),
    ],
)
def test_cookies_are_secure_behind_tls(client, headers, secure):
    cookie = client.post("/api/saved", json={"item": "heron"}, headers=headers).headers["Set-Cookie"]
    assert ("Secure" in cookie) == secure and "HttpOnly" in cookie and "SameSite=Lax" in cookie


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "expected"),
    [
        ("", "192.0.2.1", "198.51.100.9", "192.0.2.1"),
        ("", "127.0.0.1", "198.51.100.9, 192.0.2.1", "192.0.2.1"),
        ("", "127.0.0.1", "198.51.100.9, 127.0.0.1", "127.0.0.1"),
        ("", "127.0.0.1", "nonsense", "127.0.0.1"),
        ("", "::1", "192.0.2.1:5000", "192.0.2.1"),
        ("", "::1", "::ffff:192.0.2.1", "192.0.2.1"),
        ("", "::1", "[2001:db8:0:1:a:b:c:d]:5000", "2001:db8:0:1::/64"),
        ("10.0.0.0/24", "10.0.0.5", "198.51.100.9, 192.0.2.1, 10.0.0.6", "192.0.2.1"),
    ],
)
def test_a_proxy_is_believed_only_as_far_as_it_is_trusted(monkeypatch, proxies, peer, forwarded, expected):
    monkeypatch.setenv("LEXSERVER_TRUSTED_PROXIES", proxies)
    assert Site.from_environment().client(peer, forwarded) == expected


@pytest.mark.parametrize(
    ("variable", "value"),
    [("PUBLIC_HOST", f"{HOST}/lex"), ("PUBLIC_HOST", "*"), ("TRUSTED_PROXIES", "all"), ("RATE_FACTOR", "0")],
)
def test_a_bad_setting_is_named(monkeypatch, variable, value):
    monkeypatch.setenv(f"LEXSERVER_{variable}", value)
    with pytest.raises(UserError, match=variable):
        Site.from_environment()


def test_serving_a_network_needs_a_public_host(cli, monkeypatch):
    monkeypatch.setattr("lexserver.cli.serve._listen", lambda *_: pytest.fail("It began to listen."))
    refused = cli("serve", "--host", "0.0.0.0")
    assert refused.exit_code == 1 and "--public-host" in refused.output
