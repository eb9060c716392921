"""CI also runs this against the wheel, where a file that is not packed would be missed."""

from http.client import HTTPConnection
from pathlib import Path

from tests.served import Served

STATIC = Path(__file__).parents[1] / "firmware/dicetable/page/static"


def test_every_file_of_the_page_is_served(data):
    files = [path for path in STATIC.rglob("*") if path.is_file()]
    with Served(data) as table:
        connection = HTTPConnection("127.0.0.1", table.port)
        for path in files:
            name = path.relative_to(STATIC).as_posix()
            connection.request("GET", f"/static/{name}", headers=table.cookie)
            assert connection.getresponse().read() == path.read_bytes(), name
        connection.request("GET", "/")
        assert b"Join the table" in connection.getresponse().read()
        connection.close()
