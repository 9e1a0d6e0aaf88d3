"""Prints the score of one seed by following ./pahcer_config.toml as pahcer does."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path


def score(seed: int) -> int:
    text = Path("pahcer_config.toml").read_text().replace("{SEED04}", f"{seed:04}")
    config = tomllib.loads(text)
    scores: list[str] = []
    for step in config["test"]["test_steps"]:
        given = Path(step["stdin"]).read_text() if "stdin" in step else ""
        command = [step["program"], *step["args"]]
        done = subprocess.run(command, input=given, capture_output=True, text=True, check=True)
        for stream, output in (("stdout", done.stdout), ("stderr", done.stderr)):
            if stream in step:
                Path(step[stream]).write_text(output)
            scores += re.findall(config["problem"]["score_regex"], output)
    return int(scores[-1])


if __name__ == "__main__":
    print(score(int(sys.argv[1])))
