"""`make mutants`: breaks the code one small change at a time, and expects a test to notice.

To try only some files, give parts of their names: python -m tests.long.mutants duel
To cover another file, add it to TESTS_OF with its quick tests.
"""

import argparse
import ast
import os
import re
import shutil
import subprocess
import sys
import tomllib
from difflib import ndiff
from fnmatch import fnmatch
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[2]
STAGE = ROOT / "build/mutants"
LOBBY_TESTS = (
    "arcade/screens/test_lobby_scenes.py arcade/screens/test_lobby.py arcade/screens/test_pages.py "
    "arcade/screens/test_missing_buttons.py arcade/test_rest.py daemon/test_wink.py "
    "tv/test_fair.py arcade/screens/test_top_ten.py arcade/test_prize_promises.py "
    "library/test_verbs.py"
)
TESTS_OF = {
    "api/timers.py": "api/test_timers.py",
    "arcade/buttons/debounce.py": (
        "arcade/buttons/test_debounce.py arcade/buttons/test_noise_limits.py"
    ),
    "arcade/buttons/noise.py": "arcade/buttons/test_noise_limits.py",
    "arcade/prizes.py": "arcade/test_prize_promises.py tv/test_fair.py card/test_prizes.py",
    "arcade/rewards.py": "arcade/test_rewards.py arcade/test_prizes.py tv/test_fair.py "
    "arcade/test_prize_promises.py",
    "arcade/screens/lobby/choosing.py": LOBBY_TESTS,
    "arcade/screens/lobby/pages.py": LOBBY_TESTS,
    "arcade/screens/lobby/prompt.py": LOBBY_TESTS,
    "arcade/screens/lobby/screens.py": LOBBY_TESTS,
    "arcade/screens/lobby/words.py": LOBBY_TESTS,
    "arcade/screens/playing/play.py": "arcade/test_rewards.py",
    "daemon/flash_guard.py": "daemon/test_flash_guard.py",
    "games/whack.py": "games/test_whack.py",
    "games/lock/game.py": "games/test_lock.py",
    "games/duel.py": "games/test_duel.py",
    "games/memory.py": "games/test_memory.py",
    "games/sjoelen/rules.py": "games/sjoelen/test_rules.py",
    "games/sjoelen/camera.py": "games/sjoelen/test_camera.py",
    "hardware/reward_pins.py": "arcade/test_rewards.py",
    "scores/store.py": "scores/test_store_alone.py scores/test_spare.py scores/test_overlay.py",
    "tv/compose.py": "tv/test_show.py tv/test_fair.py",
    "tv/show.py": "tv/test_show.py tv/test_fair.py",
}
# In these files, only the functions that match are mutated. The rest have no quick tests.
ONLY_FUNCTIONS = {"arcade/screens/playing/play.py": "*ǁ_give__*", "tv/show.py": "xǁShowǁ*"}
# These take seconds each, and would run again for every mutant that they cannot tell apart.
SLOW_TESTS = (
    "equal_bots",
    "bot_plays",
    "bot_remembers",
    "on_the_pins",
    "no_sequence_of_lamps",
    "game_of_holds",
    "picks_no_cells",
    "loop_is_hung",
    "bad_reward",
)
# A line that matches one of these is left as it is. The log's wording is no behaviour, and the
# proportions of the TV's pages are judged by eye.
NOT_MUTATED = [
    r"^ *log[.](info|warning|error)[(]",
    r".*[.](rows|columns|inset)[(]",
    r".*(layout[.]unit|box[.]height /|lines=)",
]


def expose_properties(path):
    """mutmut passes over decorated functions, so spell each property out without its decorator."""
    module = ast.parse(path.read_text("utf-8"))
    for owner in (node for node in ast.walk(module) if isinstance(node, ast.ClassDef)):
        for method in [node for node in owner.body if isinstance(node, ast.FunctionDef)]:
            if list(map(ast.unparse, method.decorator_list)) == ["property"]:
                name, method.decorator_list = method.name, []
                method.name = f"get_{name}"
                owner.body += ast.parse(f"{name} = property(get_{name})").body
    path.write_text(ast.unparse(module))


def pattern_for(source):
    module = source.removesuffix(".py").replace("/", ".")
    return f"whackalight.{module}.{ONLY_FUNCTIONS.get(source, '*')}"


def stage(sources):
    quick = " and ".join(f"not {name}" for name in SLOW_TESTS)
    tests = {f"tests/{test}" for source in sources for test in TESTS_OF[source].split()}
    selection = ["-k", quick, *sorted(tests)]
    shutil.rmtree(STAGE, ignore_errors=True)
    shutil.copytree(ROOT / "firmware", STAGE / "src")
    shutil.copytree(ROOT / "sim", STAGE / "src", dirs_exist_ok=True)
    for folder in ("tests", "docs", "board"):
        shutil.copytree(ROOT / folder, STAGE / folder)
    for source in TESTS_OF:
        expose_properties(STAGE / "src/whackalight" / source)
    (STAGE / "pyproject.toml").write_text(
        "[tool.pytest.ini_options]\n"
        "pythonpath = ['.']\naddopts = ['--import-mode=importlib']\n"
        "[tool.mutmut]\n"
        "source_paths = ['src']\nalso_copy = ['docs', 'board']\nuse_git_change_detection = false\n"
        f"only_mutate = {[f'src/whackalight/{source}' for source in sources]}\n"
        f"do_not_mutate_patterns = {NOT_MUTATED}\n"
        f"pytest_add_cli_args_test_selection = {selection}\n"
    )


def mutmut(*words):
    command = [Path(sys.executable).with_name("mutmut"), *words]
    done = subprocess.run(command, cwd=STAGE, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stdout[-3000:] + done.stderr[-3000:])
    return done.stdout


def function_of(mutant):
    """mutmut names a mutant module.x_function__mutmut_1 or module.xǁClassǁmethod__mutmut_1."""
    return re.fullmatch(r".*\.x(?:_|ǁ\w+?ǁ)(\w+)__mutmut_\d+", mutant)[1]


@cache
def functions_in(module):
    """Return the lines of each function in mutmut's copy of a module, with its name left out."""
    text = (STAGE / "mutants/src" / f"{module.replace('.', '/')}.py").read_text("utf-8")
    lines = [line.strip() for line in text.splitlines()]
    return {
        node.name: [
            lines[node.lineno - 1].replace(node.name, ""),
            *lines[node.lineno : node.end_lineno],
        ]
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.FunctionDef)
    }


def change_in(mutant):
    """Return the old line and the new. `mutmut show` would take a second for each."""
    module, _, name = mutant.rpartition(".")
    functions = functions_in(module)
    diff = list(ndiff(functions[re.sub(r"\d+$", "orig", name)], functions[name]))
    return [" ".join(line[2:] for line in diff if line[0] == sign) for sign in "-+"]


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("names", nargs="*", default=[""], help="parts of the files' names")
    parser.add_argument("--processes", default=os.cpu_count(), help="how many run at once")
    options = parser.parse_args()
    sources = [source for source in TESTS_OF if any(name in source for name in options.names)]
    stage(sources)
    mutmut("run", "--max-children", str(options.processes), *map(pattern_for, sources))
    results = dict(re.findall(r"(\S+__mutmut_\d+): (.+)", mutmut("results", "--all", "true")))
    results = {
        name: result
        for name, result in results.items()
        if any(fnmatch(name, pattern_for(source)) for source in sources)
    }
    reasons = tomllib.loads(Path(__file__).with_name("equivalent_mutants.toml").read_text("utf-8"))
    survivors = [name for name, result in results.items() if result not in ("killed", "timeout")]
    unexplained = 0
    for name in survivors:
        old, line = change_in(name)
        if line not in reasons and f"{function_of(name)}: {line}" not in reasons:
            unexplained += 1
            print(f"{name}: {results[name]}\n- {old}\n+ {line}")
    print(f"{len(results)} mutants, {len(survivors)} survivors, {unexplained} unexplained")
    return unexplained > 0 or not results


if __name__ == "__main__":
    sys.exit(main())
