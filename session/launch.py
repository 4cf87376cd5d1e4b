"""What the command line tells every session, through the environment."""

import os
import secrets

FILE = os.environ.get("BELIEFBOARD_OPEN")  # the command's FILE
# Lets a browser open that file once, and not again at each reload.
ID = os.environ.get("BELIEFBOARD_LAUNCH") or secrets.token_hex(8)
CLASS_URL = os.environ.get("BELIEFBOARD_CLASSROOM") or None  # the address that students use
