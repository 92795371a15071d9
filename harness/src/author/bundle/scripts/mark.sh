#!/bin/sh
# Ed's mark command: sh marking/mark.sh. Students may see all that it prints, so it prints only the result.
exec 2>/dev/null
here=$(dirname "$0")
copy=$(mktemp -d) || exit
trap 'rm -rf "$copy"' EXIT

# The work and the marking files share a folder. Only the listed files are the suite: a student cannot add a question.
mark() {
    mkdir "$copy/suite" "$copy/work" &&
        tar -C "$here/suite" -cf "$copy/suite.tar" -T "$here/files.txt" &&
        tar -C "$copy/suite" -xf "$copy/suite.tar" &&
        find . -mindepth 1 -maxdepth 1 ! -name marking -exec cp -RP {} "$copy/work" \; &&
        cp "$here/turnmark" "$copy" && chmod +x "$copy/turnmark" &&
        "$copy/turnmark" run "$copy/suite" "$copy/work" --format ed --jobs 1
}

if result=$(mark); then
    printf '%s\n' "$result"
else
    echo '{"testcases": [{"name": "turnmark/marking", "ok": false, "passed": false, "score": 0, "hidden": false,
      "private": false, "feedback": "Nothing could be marked. That is not your fault: tell your instructor."}]}'
fi
