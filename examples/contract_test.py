"""Contract-test a shutbox deployment of your own. Further arguments go to schemathesis.

pip install schemathesis
python examples/contract_test.py http://127.0.0.1:8000 --max-examples=200
"""

import subprocess
import sys
from pathlib import Path

# schemathesis.toml and schemathesis_checks.py say which requests must get 422.
CONFIGURED = Path(__file__).resolve().parent.parent

if len(sys.argv) < 2:
    sys.exit(__doc__)
url, *options = sys.argv[1:]
url = url.rstrip("/")
run = ["run", f"{url}/openapi.json", f"--url={url}", "--checks=all", *options]
sys.exit(subprocess.call([sys.executable, "-m", "schemathesis.cli", *run], cwd=CONFIGURED))
