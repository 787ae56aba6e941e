"""Builds the reference site with antsibull-docs and Sphinx, and fails on any warning: python -m tools.docsite"""

from __future__ import annotations

import shutil
import subprocess
import sys
from pathlib import Path

from .workspace import BUILD, private_environment, staged_collection

SITE = BUILD / "docs"
SETTINGS = Path(__file__).with_name("sphinx")


def main() -> int:
    shutil.rmtree(SITE, ignore_errors=True)
    with staged_collection() as staged:
        pages = staged.parents[2] / "pages"
        pages.mkdir(mode=0o700)
        environment = private_environment(staged.parents[2] / "home")
        environment["ANSIBLE_COLLECTIONS_PATH"] = str(staged.parents[2])
        lint = "antsibull-docs lint-collection-docs --plugin-docs --validate-collection-refs=all ."
        write = "collection --use-current --squash-hierarchy --fail-on-error managed_k8s.cloud"
        build = "sphinx-build --quiet --nitpicky --fail-on-warning"
        for command in (
            lint.split(),
            ["antsibull-docs", f"--config-file={SETTINGS}/antsibull-docs.cfg", *write.split(), f"--dest-dir={pages}"],
            [*build.split(), f"--conf-dir={SETTINGS}", f"--doctree-dir={pages}/.trees", str(pages), str(SITE)],
        ):
            if subprocess.call(command, cwd=staged, env=environment):
                return 1
    print(f"Open {SITE / 'index.html'}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
