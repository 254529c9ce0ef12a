"""Takes a role's folder. Each line of input is JSON: more files for it, by path. Renders templates/main.j2 as Ansible's
template module does, and prints a line of JSON."""

import functools
import json
import os
import shutil
import sys
import tempfile
import warnings
from pathlib import Path

import passlib  # Without it, every password_hash would be recorded as an error.
from ansible.module_utils.common.text.converters import to_bytes
from ansible.parsing.dataloader import DataLoader
from ansible.plugins.loader import init_plugin_loader
from ansible.template import Templar, trust_as_template


@functools.lru_cache(maxsize=4)
def variables_in(text):
    return DataLoader().load(trust_as_template(text)) or {}


def render(role, files):
    loader = DataLoader()
    loader.set_basedir(role)
    variables = {
        **variables_in(Path(role, "defaults/main.yml").read_text()),
        **variables_in(files.get("vars/main.yml", "")),
        "role_path": role,
        "ansible_search_path": [role, f"{role}/templates"],
    }
    folders = [f"{role}/templates", role, f"{role}/templates/templates"]
    variables["vars"] = variables.copy()
    templar = Templar(loader, variables).copy_with_new_env(searchpath=folders, available_variables=variables.copy())
    text = trust_as_template(files["templates/main.j2"])
    result = templar.template(text, escape_backslashes=False, overrides={"trim_blocks": True})
    return to_bytes("" if result is None else result, errors="surrogate_or_strict").decode(errors="replace")


def answer(role, files):
    paths = [Path(role, name) for name in files]
    try:
        for path, text in zip(paths, files.values()):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, newline="", errors="replace")
        return {"output": render(role, files)}
    except Exception as error:
        return {"error": str(error)[:200]}
    finally:
        for path in filter(Path.is_file, paths):
            path.unlink()


warnings.simplefilter("ignore")
init_plugin_loader()
answers = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)  # Ansible prints its own messages there.
with tempfile.TemporaryDirectory() as folder:
    copy = shutil.copytree(sys.argv[1], f"{folder}/role")
    for line in sys.stdin:
        print(json.dumps(answer(copy, json.loads(line))), file=answers, flush=True)
