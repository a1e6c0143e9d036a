// Jungle Speed on the page. It has no turns, so there is no table to play at.
import { lesson } from "./lesson.js";
import { jungleScreen } from "./screen.js";

export default {
  styles: "page.css",
  section: {
    name: "jungle",
    title: "Jungle Speed",
    short: "Jungle",
    about: "Settle a dispute, or train your eye on look-alikes.",
    icon: "M13 2 5 14h6l-1 8 9-13h-6z",
    screen: jungleScreen,
  },
  lesson,
};
