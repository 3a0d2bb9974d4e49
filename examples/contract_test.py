"""Contract-test a shutbox deployment of your own. Further arguments go to schemathesis.

pip install schemathesis
python examples/contract_test.py http://127.0.0.1:8000 --max-examples=200

A mock serves no spec, so name the file. It knows no rules either, so check only its answers' form:

python examples/contract_test.py http://127.0.0.1:4010 --spec openapi.yaml --mock
"""

import argparse
import subprocess
import sys
from pathlib import Path

# schemathesis.toml and schemathesis_checks.py say which requests must get 422.
CONFIGURED = Path(__file__).resolve().parent.parent
OF_FORM = ",".join(
    f"{part}_conformance"
    for part in ("status_code", "content_type", "response_headers", "response_schema")
)

parser = argparse.ArgumentParser(
    description=__doc__, formatter_class=argparse.RawTextHelpFormatter, allow_abbrev=False
)
parser.add_argument("url", help="where the API is served")
parser.add_argument("--spec", type=Path, help="a file to use in place of URL/openapi.json")
parser.add_argument("--mock", action="store_true", help="send valid requests, and check only form")
given, options = parser.parse_known_args()

url = given.url.rstrip("/")
spec = str(given.spec.resolve()) if given.spec else f"{url}/openapi.json"
checks = ["--mode=positive", f"--checks={OF_FORM}"] if given.mock else ["--checks=all"]
run = ["run", spec, f"--url={url}", *checks, *options]
sys.exit(subprocess.call([sys.executable, "-m", "schemathesis.cli", *run], cwd=CONFIGURED))
