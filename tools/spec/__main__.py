import re
from pathlib import Path

import yaml

from shutbox import __version__
from shutbox.engine.library import Library
from spec import keywords, layout, updating

ROOT = Path(__file__).parents[2]

(ROOT / "shutbox/parameters.py").write_text(keywords.module())
written = yaml.safe_load((ROOT / "openapi.yaml").read_text())
(ROOT / "openapi.yaml").write_text(layout.text(updating.updated(written, Library.open(None))))
package = ROOT / "package.json"
package.write_text(re.sub(r'(?<="version": ")[^"]*', __version__, package.read_text()))
