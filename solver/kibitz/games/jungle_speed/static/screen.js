// The two Jungle Speed screens.
import { heading } from "../../parts/controls.js";
import { asked } from "../../store/server.js";
import { drill } from "./drill.js";
import { referee } from "./referee.js";

const TABS = [
  ["", "Referee"],
  ["drill", "Drill"],
];

export function jungleScreen({ tab }) {
  const { value: shapes } = asked("/page/shapes", {});
  return [heading("Jungle Speed", "jungle", TABS, tab), shapes && (tab === "drill" ? drill : referee)(shapes)];
}
