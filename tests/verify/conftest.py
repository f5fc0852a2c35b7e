import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest


@pytest.fixture(scope="session")
def sales():
    def made_up(rows=40):
        random = np.random.default_rng(11)
        spend, region = random.uniform(10, 90, rows).round(1), random.choice(["North", "South"], rows)
        sold = 20 + 1.5 * spend + 8 * (region == "South") + random.normal(0, 9, rows)
        return pd.DataFrame({"sold": sold.round(1), "spend": spend, "region": region, "note": "unused-9f3a"})

    return made_up


@pytest.fixture(scope="session")
def sign(tmp_path_factory):
    """Signs with pyHanko's own command, as docs/audit.md shows."""
    if not shutil.which("openssl"):
        pytest.skip("needs openssl")
    folder = tmp_path_factory.mktemp("signer")
    key, certificate = folder / "key.pem", folder / "cert.pem"
    request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=Test signer"]
    subprocess.run(
        ["openssl", *request, "-keyout", key, "-out", certificate], check=True, capture_output=True
    )

    def signed(pdf, name, field="Approval"):
        command = [Path(sys.executable).with_name("pyhanko"), "sign", "addsig", "--field", field, "pemder"]
        files = ["--key", key, "--cert", certificate, "--no-pass", pdf, pdf.with_name(name)]
        subprocess.run([*command, *files], check=True, capture_output=True)
        return pdf.with_name(name)

    return signed
