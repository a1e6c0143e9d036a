// node run.js PYODIDE FOLDER: runs FOLDER/player.py in Pyodide, with FOLDER as its path and its working folder.
const [runtime, folder] = process.argv.slice(2);

async function main() {
  const { loadPyodide } = require(runtime);
  const pyodide = await loadPyodide();
  pyodide.mountNodeFS("/site", folder);
  pyodide.runPython(`
import os, runpy, sys
os.chdir("/site")
sys.path.insert(0, "/site")
sys.argv = ["player.py", "requests.json", "answers.json"]
runpy.run_path("player.py", run_name="__main__")
`);
}

main().catch((error) => {
  console.error(error.message);
  process.exit(1);
});
