"""Record the digests that `tablesim bench --verify` lacks: those of a new run or a new env version.

A recorded digest is never replaced. A change that alters those games must raise the env's version.
"""

import json

from tablesim.experiments.bench.verify import RECORDED, checks

if __name__ == "__main__":
    for path in RECORDED:
        entries = json.loads(path.read_bytes())
        for entry, check in zip(entries, checks(files=[path]), strict=True):
            entry["digests"].setdefault(check.env, check.played)
        lines = ",\n".join(f" {json.dumps(entry)}" for entry in entries)
        path.write_text(f"[\n{lines}\n]\n", encoding="utf-8")
