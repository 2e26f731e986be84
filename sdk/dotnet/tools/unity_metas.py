"""Gives each file and folder of a Unity package its .meta file, without which Unity ignores it."""

import sys
import uuid
from pathlib import Path

IMPORTERS = {
    ".asmdef": "AssemblyDefinitionImporter",
    ".cs": "MonoImporter",
    ".json": "PackageManifestImporter",
    ".md": "TextScriptImporter",
    ".txt": "TextScriptImporter",
}
# Unity's names for each library's player, its editor's system and its processor.
PLUGINS = {
    ".dll": ("Win64", "Windows", "x86_64"),
    ".dylib": ("OSXUniversal", "OSX", "AnyCPU"),
    ".so": ("Linux64", "Linux", "x86_64"),
}


def plugin_importer(player: str, system: str, processor: str) -> str:
    def platform(name: str, enabled: bool, settings: str) -> str:
        return (f"  - first:\n      {name}\n"
                f"    second:\n      enabled: {enabled:d}\n      settings:{settings}\n")

    cpu = f"\n        CPU: {processor}"
    editor = f"{cpu}\n        DefaultValueInitialized: true\n        OS: {system}"
    return "".join([
        "PluginImporter:\n  serializedVersion: 2\n  isPreloaded: 0\n  platformData:\n",
        platform("Any: ", False, " {}"),
        platform("Editor: Editor", True, editor),
        *(
            platform(f"Standalone: {each}", each == player,
                     cpu if each == player else "\n        CPU: None")
            for each in ("Linux64", "OSXUniversal", "Win", "Win64")
        ),
    ])


def importer_of(path: Path) -> str:
    if path.suffix in PLUGINS:
        return plugin_importer(*PLUGINS[path.suffix])
    folder = "folderAsset: yes\n" if path.is_dir() else ""
    return f"{folder}{IMPORTERS.get(path.suffix, 'DefaultImporter')}:\n  externalObjects: {{}}\n"


def main() -> None:
    package = Path(sys.argv[1])
    for path in sorted(package.rglob("*")):
        if path.name.endswith("~"):
            continue  # Unity does not see such a folder.
        # The same in every release, so that an upgrade keeps a project's references.
        guid = uuid.uuid5(uuid.NAMESPACE_URL, f"seamless/{path.relative_to(package)}").hex
        Path(f"{path}.meta").write_text(
            f"fileFormatVersion: 2\nguid: {guid}\n{importer_of(path)}", encoding="utf-8")


if __name__ == "__main__":
    main()
