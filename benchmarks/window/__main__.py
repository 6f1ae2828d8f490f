import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from catdesk.folders import models_folder

PARTS = ("keys", "preview", "large", "start", "hour", "calibration")

if sys.argv[1:] not in [[part] for part in PARTS]:
    sys.exit(f"Name one of: {', '.join(PARTS)}")
os.environ["CATDESK_MODELS"] = str(models_folder())
with tempfile.TemporaryDirectory() as folder:
    os.environ["CATDESK_HOME"] = folder
    import_module(f"benchmarks.window.{sys.argv[1]}").main(Path(folder))
