"""Uses the C# packages as a studio would. sdk/dotnet/check runs this."""
import fcntl
import os
import pty
import re
import shutil
import struct
import subprocess
import termios
import threading
import unittest
from pathlib import Path

from harness import PATIENCE_S, environment, wait_for
from packages import PACKAGE, PackageTest, first_program

TESTS = Path(__file__).resolve().parent
MONO_LIBRARIES = [f"-r:/usr/lib/mono/4.5/{name}.dll"
                  for name in ("mscorlib", "System", "System.Core", "System.Numerics")]


class DotnetTest(PackageTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(PACKAGE, self.folder, dirs_exist_ok=True)
        self.project = self.folder / "project"
        self.project.mkdir()
        shutil.copy(self.folder / "example/nuget.config", self.project)
        # The linters' settings.
        for name in ("Directory.Build.props", ".editorconfig"):
            shutil.copy(TESTS.parent / name, self.folder)

    def call(self, *command, variables=None):
        # With a cache of its own, or NuGet would use an earlier package of the same version.
        variables = (variables or environment()) | {"NUGET_PACKAGES": str(self.folder / "cache")}
        result = subprocess.run(command, cwd=self.project, env=variables, timeout=10 * PATIENCE_S,
                                text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.assertEqual(result.returncode, 0, result.stdout)
        return result.stdout

    def build(self, project):
        self.call("dotnet", "build", project, "-v:quiet", "--output", self.folder / "bin")
        return self.folder / "bin" / project.stem

    def compile_for_mono(self, *arguments):
        compiler = max(Path(os.environ["DOTNET_ROOT"]).glob("sdk/*/Roslyn/bincore/csc.dll"))
        self.call("dotnet", compiler, "-nologo", "-langversion:9", "-warnaserror", "-optimize",
                  *MONO_LIBRARIES, *arguments)

    def assert_suite_passes(self, *command):
        report = self.call(*command, variables=self.serve_probe())
        self.assertRegex(report, r"^(\d+) of \1 passed\n$")

    def unpack_for_unity(self):
        (archive,) = PACKAGE.glob("dev.seamless.client-*.tgz")
        shutil.unpack_archive(archive, self.folder)
        return self.folder / "package"

    def test_the_suite_passes_in_dotnet(self):
        for file in (*TESTS.glob("*.cs"), TESTS / "Tests.csproj"):
            shutil.copy(file, self.project)
        self.assert_suite_passes(self.build(self.project / "Tests.csproj"))

    def test_the_suite_passes_in_mono_from_unitys_package(self):
        package = self.unpack_for_unity()
        self.compile_for_mono("-t:library", "-out:Seamless.Client.dll", "-unsafe",
                              f"@{package}/Runtime/csc.rsp", *package.glob("Runtime/**/*.cs"))
        self.compile_for_mono("-t:library", "-r:Seamless.Client.dll",
                              *package.glob("Samples~/*/*.cs"), TESTS / "unity/UnityEngine.cs")
        self.compile_for_mono("-out:Tests.exe", "-r:Seamless.Client.dll", "-nullable",
                              *TESTS.glob("*.cs"))
        shutil.copy(package / "Plugins/linux-x64/libseamless.so", self.project)
        self.assert_suite_passes("mono", "Tests.exe")

    def test_all_that_unity_imports_has_a_guid_of_its_own(self):
        package = self.unpack_for_unity()
        assets = [path for path in package.rglob("*")
                  if path.suffix != ".meta" and "Samples~" not in path.parts]
        guids = {re.search(r"^guid: (\w{32})$", Path(f"{path}.meta").read_text(), re.M)[1]
                 for path in assets}
        self.assertEqual(len(guids), len(assets))

    def test_the_example_plays_the_party(self):
        program, server = self.build(self.folder / "example/Party.csproj"), self.serve_party()
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        fcntl.ioctl(ours, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        example = self.start(program, server.game, stdin=theirs, stdout=theirs,
                             env=environment(TERM="xterm"))
        os.close(theirs)
        screen = bytearray()
        threading.Thread(target=read_terminal, args=(ours, screen), daemon=True).start()

        wait_for(lambda: b"@" in screen and b"Waiting for players" in screen)
        self.assert_runs_right(server, lambda: os.write(ours, b"\x1bOC"))
        wait_for(lambda: os.write(ours, b"c") and b"Boom!" in screen)
        os.write(ours, b"q")
        self.assertEqual(example.wait(PATIENCE_S), 0)
        wait_for(lambda: server.get("/v1/stats")["players"] == 0)

    def test_the_manuals_program_moves_a_player(self):
        server = self.serve_party()
        program = first_program("csharp.md", "csharp")
        self.assertIn("127.0.0.1:7777", program)
        (self.project / "Program.cs").write_text(program.replace("127.0.0.1:7777", server.game))
        project = Path(shutil.copy(self.folder / "example/Party.csproj", self.project))
        places = [float(x) for x in re.findall(r"<(-?[\d.]+), ", self.call(self.build(project)))]
        self.assertGreater(places[-1], places[0] + 3)


def read_terminal(descriptor, into):
    try:
        while chunk := os.read(descriptor, 65536):
            into += chunk
    except OSError:
        pass  # Its program has ended.


if __name__ == "__main__":
    unittest.main()
