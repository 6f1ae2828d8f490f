"""Record the units that release 0.1 finds in documents, each in NAME.json beside it.

Run it with that release on the path: PYTHONPATH=CHECKOUT python record.py SOURCE TARGET FILE...
"""

import json
import sys
from pathlib import Path

from catdesk.formats.registry import read_document

if __name__ == "__main__":
    source, target, *files = sys.argv[1:]
    for path in map(Path, files):
        units = read_document(path.name, path.read_bytes(), target).units
        found = {unit.address: str(unit.source) for unit in units if not unit.locked}
        record = {"from": source, "to": target, "units": found}
        text = json.dumps(record, ensure_ascii=False, indent=1) + "\n"
        path.with_name(f"{path.name}.json").write_text(text, encoding="utf-8")
