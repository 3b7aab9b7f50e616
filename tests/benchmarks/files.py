"""The files that both agents read."""

READS = 50


def files_to_read(folder, count):
    names = [f"module_{number}.py" for number in range(count)]
    for number, name in enumerate(names):
        (folder / name).write_text("".join(f"value_{line} = compute({number}, 'some text')\n" for line in range(60)))
    return names
