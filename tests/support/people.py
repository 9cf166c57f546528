"""Runs the real `clueless` command in a subprocess, types lines at it and reads its output."""

import os
import re
import subprocess
import sys
import tempfile


class Computer:
    """One user's config and data directories. The cache, which holds Redis, is shared."""

    def __init__(self, home, server=None):
        self.home = home
        self.env = {k: v for k, v in os.environ.items() if not k.startswith("CLUELESS_")}
        self.env |= {"XDG_CONFIG_HOME": str(home / "config"), "XDG_DATA_HOME": str(home / "data")}
        self.env |= {"CLUELESS_SERVER": server} if server else {}
        self.profile = home / "config" / "clueless" / "default.json"
        self.data_dir = home / "data" / "clueless" / "games"
        self.prefix = []
        self._people = []

    def command(self, *words):
        return [*self.prefix, sys.executable, "-m", "clueless_client", *map(str, words)]

    def run(self, *words, typed="", status=0):
        done = subprocess.run(
            self.command(*words), input=typed, env=self.env, capture_output=True, text=True
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, f"{done.stdout[-2000:]}\n{done.stderr}"
        return done

    def start(self, *words):
        self._people.append(Person(self.command(*words), self.env))
        return self._people[-1]

    def close(self):
        for person in self._people:
            person.close()


class Person:
    """Reads what a running command prints, and answers it."""

    def __init__(self, command, env):
        self._stderr = tempfile.TemporaryFile("w+")  # noqa: SIM115 - closed by close()
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._stderr,
            env=env,
            text=True,
        )
        self.seen = []

    @property
    def transcript(self):
        return "".join(self.seen)

    @property
    def stderr(self):
        self._stderr.seek(0)
        return self._stderr.read()

    def type(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines))
        self.process.stdin.flush()

    def expect(self, pattern):
        """Reads on to the next line that matches."""
        try:
            while line := self.process.stdout.readline():
                self.seen.append(line)
                if found := re.search(pattern, line):
                    return found
            raise AssertionError(f"never saw {pattern!r}")
        except BaseException as error:
            # A test that times out here needs the transcript as much as one whose command ended.
            error.add_note(f"{self.transcript[-3000:]}\n{self.stderr}")
            raise

    def expect_in_any_order(self, *patterns):
        """Reads on until a line has matched each pattern."""
        while patterns:
            line = self.expect("|".join(f"(?:{each})" for each in patterns)).string
            patterns = [each for each in patterns if not re.search(each, line)]

    def ask(self, line, pattern):
        self.type(line)
        return self.expect(pattern)

    def finish(self, stderr=""):
        """Ends the input, and checks that the command exits cleanly."""
        self.process.stdin.close()
        self.seen += self.process.stdout.readlines()
        assert self.process.wait() == 0, self.stderr
        assert re.fullmatch(stderr, self.stderr), self.stderr
        return self.transcript

    def close(self):
        self.process.kill()
        self.process.wait()
        for file in (self.process.stdin, self.process.stdout, self._stderr):
            file.close()

    def follow_hints(self):
        """Plays to the end of a game with full help, in words rather than numbers."""
        while self.expect(r"^What next\?|^  1\. ")[0] == "  1. ":
            advice = self.ask("hint", r"^Hint: (.*)")[1]
            self.type(*self._words_for(advice))

    def _words_for(self, advice):
        if found := re.match(r"(Suggest|Ask|Accuse|Name):? (.*?(?<!Mr)(?<!Mrs))[.?] ", advice):
            return [f"{found[1]} {found[2]}", *(["yes"] if found[1] == "Accuse" else [])]
        menu = re.findall(r"^  (\d+)\. (.*)", self.transcript.rsplit("\n  1. ", 1)[1], re.M)
        return [next((n for n, label in menu if advice.startswith(label.split(" (")[0])), "1")]
