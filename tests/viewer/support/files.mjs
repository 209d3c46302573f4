// Files for the viewer to open.
import { execFileSync } from "node:child_process";

export const FADE = `@RULE Fade
@NAMES
1 bright
2 dim # and stays so
@TABLE
n_states:3
neighborhood:oneDimensional
symmetries:none
1002
`;

/** From the names and texts of its members. */
export function zipOf(files) {
  const script = `
import io, json, sys, zipfile
data = io.BytesIO()
with zipfile.ZipFile(data, "w") as archive:
    for name, text in json.load(sys.stdin).items():
        archive.writestr(name, text)
sys.stdout.buffer.write(data.getvalue())`;
  return execFileSync("python3", ["-c", script], { input: JSON.stringify(files) });
}
