"""Sends the same generated requests to a commit and to the working tree, and lists how the answers differ."""

import argparse
from collections import defaultdict
from fnmatch import fnmatch

import orjson

from tests.compare.differences import NEW_STEP, differences, exact_differences
from tests.compare.recording import operations_in, read, recording_of
from tests.compare.trees import ROOT, Tree

EXAMPLES = "build/compare"
LINES_PER_OPERATION = 8


def grouped_differences(tree, operation, exchanges, compare):
    """Replays exchanges. Returns each kind of difference with the requests that show it, commonest first."""
    groups = defaultdict(list)
    for request, status, old in exchanges:
        new_status, new = tree.post(operation, request)
        found = {(kind, subject): detail for kind, subject, detail in compare(status, old, new_status, new)}
        for group, detail in found.items():
            groups[group].append({"detail": detail, "request": request, "base": old, "now": new})
    return sorted(groups.items(), key=lambda group: -len(group[1]))


def report(operation, groups, total):
    """Prints an operation's differences, and writes the shortest request of each to a file."""
    print(f"{operation}, of {total} requests:")
    examples = {}
    for (kind, subject), found in groups:
        example = examples[f"{kind} {subject}"] = min(found, key=lambda one: len(str(one["request"])))
        if len(examples) <= LINES_PER_OPERATION:
            print(f"{len(found):6} {kind} {subject}  {example['detail']}".rstrip())
    if len(examples) > LINES_PER_OPERATION:
        print(f"       and {len(examples) - LINES_PER_OPERATION} rarer kinds")
    examples_file(operation).parent.mkdir(parents=True, exist_ok=True)
    examples_file(operation).write_bytes(orjson.dumps(examples, option=orjson.OPT_INDENT_2))


def examples_file(operation):
    return ROOT / EXAMPLES / f"{operation}.json"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("base", help="the commit to compare with")
    parser.add_argument("--only", default="*", help="operations, with spaces between: 'jad/attack drd2/*'")
    parser.add_argument("--count", type=int, default=100, help="mutated requests for each operation")
    parser.add_argument("--exact", action="store_true", help="count additions and other words as differences")
    arguments = parser.parse_args()
    compare = exact_differences if arguments.exact else differences

    recording = recording_of(arguments.base, arguments.count)
    recorded, patterns = operations_in(recording), arguments.only.split()
    for pattern in patterns:
        if not any(fnmatch(name, pattern) for name in recorded):
            parser.error(f"{arguments.base} has no operation {pattern}")
    operations = [name for name in recorded if any(fnmatch(name, pattern) for pattern in patterns)]

    sent, differing, new_steps = 0, 0, defaultdict(list)
    with Tree(ROOT) as tree:
        for operation in operations:
            exchanges = read(recording, operation)
            sent += len(exchanges)
            groups = grouped_differences(tree, operation, exchanges, compare)
            for rule in (subject for (kind, subject), _ in groups if kind == NEW_STEP):
                new_steps[rule].append(operation)
            examples_file(operation).unlink(missing_ok=True)
            if changes := [group for group in groups if group[0][0] != NEW_STEP]:
                differing += 1
                report(operation, changes, len(exchanges))
    for rule, names in sorted(new_steps.items()):
        print(f"New step {rule} in {', '.join(names)}")
    print(f"{sent} requests: {differing} of {len(operations)} operations differ from {arguments.base}.")
    if differing:
        raise SystemExit(f"{EXAMPLES}/ has a request for each kind of difference, with both answers.")


if __name__ == "__main__":
    main()
