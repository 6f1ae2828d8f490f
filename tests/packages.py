"""Trados packages and OmegaT projects for tests and benchmarks."""

from xml.sax.saxutils import escape

from tests.formats.office.packages import zipped


def sdlxliff(target, *sentences):
    units = "".join(
        f'<group><sdl:cxts><sdl:cxt id="1"/></sdl:cxts><trans-unit id="u{n}">'
        f'<source>{text}</source><seg-source><mrk mtype="seg" mid="{n}">'
        f'{text}</mrk></seg-source><target><mrk mtype="seg" mid="{n}"/></target>'
        f'<sdl:seg-defs><sdl:seg id="{n}"><sdl:value key="SegmentIdentityHash">{n:028}</sdl:value>'
        "</sdl:seg></sdl:seg-defs></trans-unit></group>"
        for n, text in enumerate(sentences, 1)
    )
    return (
        '<xliff xmlns:sdl="http://sdl.com/FileTypes/SdlXliff/1.0" version="1.2" '
        'xmlns="urn:oasis:names:tc:xliff:document:1.2"><file original="a" datatype="x-sdl" '
        f'source-language="en-US" target-language="{target}"><body>{units}</body></file></xliff>'
    ).encode()


def trados_package(documents, targets=("de-DE", "fr-FR"), extras=None, settings=""):
    """`documents` has the sentences by path. `extras` are more members, `settings` more XML."""
    members, files, tasks = {}, "", ""
    for number, (path, sentences) in enumerate(documents.items()):
        files += f'<ProjectFile Guid="p{number}" Role="Translatable" Name="{path}"><LanguageFiles>'
        for code in ("en-US", *targets):
            members[f"{code.lower()}/{path}"] = sdlxliff(code, *sentences)
            physical = f"{code}/{path}".replace("/", "\\")
            files += (
                f'<LanguageFile Guid="{code}{number}" LanguageCode="{code}"><FileVersions>'
                f'<FileVersion VersionNumber="2" Size="1" PhysicalPath="{physical}"/>'
                f'<FileVersion VersionNumber="1" Size="1" PhysicalPath="{code}\\old.docx"/>'
                "</FileVersions></LanguageFile>"
            )
            tasks += f'<TaskFile LanguageFileGuid="{code}{number}"/>' if code in targets else ""
        files += "</LanguageFiles></ProjectFile>"
    directions = "".join(
        f'<LanguageDirection SourceLanguageCode="en-US" TargetLanguageCode="{code}"/>'
        for code in targets
    )
    project = (
        '<PackageProject Guid="g" PackageGuid="pg" PackageType="ProjectPackage">'
        f"<LanguageDirections>{directions}</LanguageDirections>{settings}"
        f"<ProjectFiles>{files}</ProjectFiles>"
        f"<Tasks><ManualTask><Files>{tasks}</Files></ManualTask></Tasks></PackageProject>"
    )
    return zipped({"Job 1.sdlproj": project.encode(), **members, **(extras or {})})


def omegat_tmx(*units, target="de"):
    """Each unit is a source, a target and, for an alternative, its two neighbours."""
    body = "".join(
        "<tu>"
        + "".join(
            f'<prop type="{k}">{v}</prop>' for k, v in zip(("prev", "next"), near, strict=False)
        )
        + f'<tuv lang="EN-US"><seg>{escape(source)}</seg></tuv>'
        + f'<tuv lang="{target}"><seg>{escape(translation)}</seg></tuv></tu>'
        for source, translation, *near in units
    )
    return f'<tmx version="1.1"><header creationtool="OmegaT"/><body>{body}</body></tmx>'.encode()


def omegat_settings(more=""):
    languages = "<source_lang>EN-US</source_lang><target_lang>DE</target_lang>"
    return f'<omegat><project version="1.0">{languages}{more}</project></omegat>'.encode()


def make_folder(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def files_of(folder):
    paths = filter(lambda path: path.is_file(), folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
