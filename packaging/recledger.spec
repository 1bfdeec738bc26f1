# PyInstaller's recipe, the same for Linux, Windows and macOS. `./run package` prepares what it reads.
import json
import os
import subprocess
import sys
from importlib.metadata import version

sys.path.append(SPECPATH)
import contents
from release import ICONS, WORK, Publisher

sys.path.remove(SPECPATH)  # or the build's own modules could be taken for a library's optional imports

analysis = Analysis(
    [os.path.join(SPECPATH, "frozen", "entry.py")],
    hiddenimports=contents.hidden_imports(),
    datas=contents.data_files(),
    excludes=contents.excluded_modules(),
    module_collection_mode=contents.KEPT_AS_FILES,
)
binaries = [entry for entry in analysis.binaries if contents.is_wanted(*entry)]
datas = [entry for entry in analysis.datas if contents.is_wanted(*entry)]
# Qt's start-up hook loads Qt into every command and helper process. Only a macOS bundle, which moves Qt, needs it.
scripts = [entry for entry in analysis.scripts if entry[0] != "pyi_rth_pyside6" or sys.platform == "darwin"]
(WORK / "collected.json").write_text(json.dumps([*analysis.pure, *binaries, *datas]), encoding="utf-8")
archive = PYZ(analysis.pure)


def program(name, **options):
    return EXE(archive, scripts, [("X utf8", None, "OPTION")], exclude_binaries=True, name=name, upx=False, **options)


if sys.platform == "win32":
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*(int(part) for part in version("recledger").split(".") if part.isdigit()), 0, 0, 0)[:4]
    facts = {"ProductName": "recledger", "FileDescription": "recledger", "ProductVersion": version("recledger")}
    table = info.StringTable("040904B0", [info.StringStruct(*fact) for fact in facts.items()])
    language = info.VarFileInfo([info.VarStruct("Translation", [0x409, 1200])])
    details = info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), language])
    looks = {"icon": str(ICONS / "recledger.ico"), "version": details}
    # A Windows program either always has a console or never has one, so the menu entry gets its own.
    programs = [program("recledger", console=True, **looks), program("recledger-window", console=False, **looks)]
elif sys.platform == "darwin":
    programs = [
        program(
            "recledger",
            console=False,
            codesign_identity=os.environ.get("RECLEDGER_MACOS_IDENTITY") or None,
            entitlements_file=os.path.join(SPECPATH, "macos", "entitlements.plist"),
        )
    ]
else:
    programs = [program("recledger")]

folder = COLLECT(*programs, binaries, datas, name="recledger", upx=False)

if sys.platform == "linux":
    for place, source, _ in binaries:
        file = os.path.join(folder.name, "_internal", place)
        # strip can damage a library that patchelf has rewritten, which is how wheels get a search path or a new name.
        is_rewritten = ".libs/" in place or b"$ORIGIN" in subprocess.check_output(["readelf", "--dynamic", file])
        if not is_rewritten and not place.startswith(tuple(contents.KEPT_AS_FILES)):
            subprocess.run(["strip", "--strip-unneeded", file], check=True)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="recledger.app",
        icon=str(ICONS / "recledger.icns"),
        bundle_identifier=Publisher.read().application_id,
        version=version("recledger"),
        info_plist={
            "CFBundleVersion": version("recledger"),
            "LSApplicationCategoryType": "public.app-category.productivity",
            "NSLocalNetworkUsageDescription": "To reach your team's database, or a model on your own network.",
            "NSRequiresAquaSystemAppearance": False,
        },
    )
