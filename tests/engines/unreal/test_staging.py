"""Stages the plugin, and runs its Build.cs files under Mono."""

import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=False)


class Staging(unittest.TestCase):
    def setUp(self) -> None:
        self.temporary = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.plugin = self.temporary / "My Game/Plugins/Splinelay"
        self.library = self.temporary / "library"
        self.library.write_bytes(b"!<arch>\n")

    def stage(self, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
        return run(sys.executable, "plugin/unreal/stage.py", "--library", self.library, *arguments)

    def test_a_missing_library_names_the_command_that_makes_it(self) -> None:
        self.assertEqual(self.stage("--platform", "Linux", self.plugin).returncode, 0)
        tool = self.temporary / "BuildTool.exe"
        rules = self.plugin.glob("Source/*/*.Build.cs")
        compiled = run("mcs", "-warnaserror", f"-out:{tool}", HERE / "stand_in/BuildTool.cs", *rules)
        self.assertEqual(compiled.returncode, 0, compiled.stderr)

        for platform in ["Win64", "Mac"]:
            refused = run("mono", tool, self.plugin, platform)
            self.assertEqual(refused.returncode, 1)
            python, script, *arguments = shlex.split(refused.stderr.split("run: ")[1])
            self.assertEqual((python, script), ("python", "plugin/unreal/stage.py"))
            self.assertEqual(self.stage(*arguments).returncode, 0)

        windows = {"ntdll.lib", "_DISABLE_CONSTEXPR_MUTEX_CONSTRUCTOR"}
        for platform, needs in [("Linux", {"pthread", "dl"}), ("Win64", windows), ("Mac", set())]:
            includes, library, *others = run("mono", tool, self.plugin, platform).stdout.splitlines()
            self.assertTrue(Path(includes, "splinelay/host/engine.h").is_file())
            self.assertEqual(Path(library).read_bytes(), self.library.read_bytes())
            self.assertLessEqual(needs, set(others))

    def test_staging_again_drops_stale_sources_and_keeps_unreals_own_files(self) -> None:
        self.stage(self.plugin)
        stale, built = self.plugin / "Source/SplinelayRuntime/Private/Old.cpp", self.plugin / "Binaries"
        stale.touch()
        built.mkdir()
        self.assertEqual(self.stage(self.plugin).returncode, 0)
        self.assertEqual((stale.exists(), built.exists()), (False, True))

    def test_a_folder_that_holds_something_else_is_left_alone(self) -> None:
        self.assertIn("holds something else", self.stage(self.temporary).stderr)
        self.assertEqual(list(self.temporary.iterdir()), [self.library])
