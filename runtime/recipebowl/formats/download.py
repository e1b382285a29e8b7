"""Download the one URL that the user gave. This is the runtime's only use of the network."""

import http.client
import time
import urllib.error
import urllib.request
from collections.abc import Callable
from typing import IO, Any
from urllib.parse import quote, unquote, urlsplit

from recipebowl.errors import FormatError
from recipebowl.formats import limits
from recipebowl.formats.document import Place, printable

_HEADERS = {"User-Agent": "Mozilla/5.0 (compatible; RecipeBowl)"}


class _WebRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(
        self, req: Any, fp: Any, code: int, msg: str, headers: Any, newurl: str
    ) -> urllib.request.Request | None:
        fp.close()  # urllib would otherwise read the redirect's body, however long.
        if urlsplit(newurl).scheme not in ("http", "https"):
            raise FormatError("it redirects to an address that is not http or https")
        return super().redirect_request(req, fp, code, msg, headers, newurl)


def download(url: str, file: IO[bytes], report: Callable[[int, int], None]) -> Place:
    """Write the response's body to the file, reporting the bytes received and expected."""
    shown = "the URL"
    try:
        parts = urlsplit(url)._replace(fragment="")
        if parts.username or parts.password:
            raise FormatError("a URL with a user name or password is not supported")
        # A query can hold a token, so it is kept out of messages and recipes.
        shown = printable(parts._replace(query="").geturl())
        path, query = (quote(part, safe="%/:=&?+,;@!$'()*[]") for part in parts[2:4])
        address = parts._replace(path=path, query=query).geturl()
        # Some sites set a cookie and redirect to see it again. It is kept for this download only.
        opener = urllib.request.build_opener(_WebRedirects, urllib.request.HTTPCookieProcessor)
        request = urllib.request.Request(address, headers=_HEADERS)
        with opener.open(request, timeout=limits.SILENCE_SECONDS) as response:
            _copy(response, file, report)
            name = response.headers.get_filename() or unquote(urlsplit(response.url).path)
    except urllib.error.HTTPError as error:
        cause = f"the server answered {error.code} {error.reason}"
    except urllib.error.URLError as error:
        cause = str(error.reason)
    except (FormatError, OSError, ValueError, http.client.HTTPException) as error:
        cause = str(error)
    else:
        declared = "Content-Type" in response.headers
        media_type = response.headers.get_content_type() if declared else ""
        charset = response.headers.get_content_charset("")
        return Place(shown, shown, address, name.rpartition("/")[2], shown, media_type, charset)
    raise FormatError(
        f"Cannot download {shown}: {printable(' '.join(cause.split()))}. "
        "Check the address, or save the file with a browser and add that."
    )


def _copy(
    response: http.client.HTTPResponse, file: IO[bytes], report: Callable[[int, int], None]
) -> None:
    expected, received = response.length or 0, 0
    deadline = time.monotonic() + limits.DOWNLOAD_SECONDS
    while True:
        if max(expected, received) > limits.DOWNLOAD_SIZE:
            raise FormatError(f"it is past the limit of {limits.DOWNLOAD_SIZE // limits.MB:,} MB")
        if time.monotonic() > deadline:
            raise FormatError(f"it is past the limit of {limits.DOWNLOAD_SECONDS // 60} minutes")
        if not (chunk := response.read1(limits.MB)):
            break
        received += file.write(chunk)
        report(received, max(expected, received))
    if received < expected:
        raise FormatError(f"the connection closed after {received:,} of {expected:,} bytes")
