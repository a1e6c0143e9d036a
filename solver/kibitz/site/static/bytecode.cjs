// node bytecode.cjs LEVEL: with the Pyodide in ./pyodide, compiles each source in ./files to a .pyc beside it.
const { resolve } = require("node:path");

async function main() {
  const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" }; // The same bytes each time, and fewer.
  const pyodide = await require(resolve("pyodide")).loadPyodide({ env });
  pyodide.mountNodeFS("/engine", resolve("files"));
  pyodide.runPython(`
from pathlib import Path
from py_compile import PycInvalidationMode, compile

for source in sorted(map(str, Path("/engine").rglob("*.py"))):
    compile(source, source + "c", None, True, ${Number(process.argv[2])}, PycInvalidationMode.UNCHECKED_HASH)
`);
}

main().catch((error) => {
  console.error(error.message);
  process.exit(1);
});
