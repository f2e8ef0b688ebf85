// The upper half of each court figure, as [paint, outline] from back to front. A card is 100 by 140.

import { svg } from "./dom.js";

const dot = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const ROBE = ["robe", "M26 70V63Q29 54 42 51H58Q71 54 74 63V70Z"];
const FACE = ["skin", "M42 31H58V41Q58 50 50 51.5Q42 50 42 41Z"];
const FEATURES = [
  ["ink", dot(46.4, 38.4, 0.9) + dot(53.6, 38.4, 0.9)],
  ["stroke", "M44.2 36.2q2-1.3 4 0M51.8 36.2q2-1.3 4 0M50.3 39l-1.2 4h1.7"],
];

const FIGURES = {
  K: [
    ["steel", "M68.3 56V22L70.3 16L72.3 22V56Z"],
    ROBE,
    ["gold", "M43 52H57L55 70H45Z"],
    ["white", "M42 51Q35 53 33 55L38 70H45ZM58 51Q65 53 67 55L62 70H55Z"],
    ["ink", dot(38, 57, 0.8) + dot(41, 65, 0.8) + dot(62, 57, 0.8) + dot(59, 65, 0.8)],
    ["gold", "M65.5 51H75V53.5H71.6V61H69V53.5H65.5Z"],
    ["white", "M39 31H61Q64 40 63 47Q61 52 56 50H44Q39 52 37 47Q36 40 39 31Z"],
    FACE,
    ["white", "M42 42Q45 46.5 50 44.5Q55 46.5 58 42Q59 55 50 61Q41 55 42 42Z"],
    ["stroke", "M45 48q3 0 5-2q2 2 5 2M50 51v6M46.5 51l1 4M53.5 51l-1 4"],
    ...FEATURES,
    ["robe", "M41 28Q41 19 50 19Q59 19 59 28Z"],
    ["gold", "M39 33L36 20L43.5 26L50 17L56.5 26L64 20L61 33Z"],
    ["gold", dot(36, 19, 1.6) + dot(50, 16, 1.8) + dot(64, 19, 1.6)],
    ["robe", dot(44, 30, 1.2) + dot(50, 29.5, 1.6) + dot(56, 30, 1.2)],
  ],
  Q: [
    ["hair", "M50 25Q37 26 37 40Q38 48 34 56Q42 61 50 57Q58 61 66 56Q62 48 63 40Q63 26 50 25Z"],
    ["robe", "M27 70V66Q30 57 43 54H57Q70 57 73 66V70Z"],
    ["gold", "M39 55.2Q50 76 61 55.2L57 54H43Z"],
    ["skin", "M46.5 48H53.5V52.5L57 54Q50 68 43 54L46.5 52.5Z"],
    ["white", dot(46.5, 55, 1) + dot(50, 57, 1.3) + dot(53.5, 55, 1)],
    [
      "white",
      dot(33, 65, 1.2) +
        dot(38, 63, 1.2) +
        dot(62, 63, 1.2) +
        dot(42, 67.5, 1.2) +
        dot(58, 67.5, 1.2),
    ],
    ["skin", "M42 37Q48 35 50 30Q52 35 58 37V41Q57 49 50 51Q43 49 42 41Z"],
    ...FEATURES,
    ["lips", "M47.4 46.2Q50 44.8 52.6 46.2Q50 48.6 47.4 46.2Z"],
    [
      "gold",
      "M40.5 30L38 21L43.5 24.5L45.5 18.5L48 23L50 16L52 23L54.5 18.5L56.5 24.5L62 21L59.5 30Q50 26 40.5 30Z",
    ],
    ["stroke", "M69.5 47Q70.5 56 68 64"],
    ["robe", dot(69.5, 40, 2.3) + dot(72.5, 43, 2.3) + dot(69.5, 46, 2.3) + dot(66.5, 43, 2.3)],
    ["gold", dot(69.5, 43, 1.7)],
    ["skin", dot(68.3, 63, 2.4)],
  ],
  J: [
    ["gold", "M69.3 62V26H71.3V62Z"],
    ["steel", "M70.3 14Q75 23 70.3 29Q65.6 23 70.3 14Z"],
    ROBE,
    ["gold", "M33 55L39 52L60 70H49Z"],
    ["stroke", "M62 57V70M67 59V70M32 61V70M37 64V70"],
    ["gold", "M39.5 31H60.5Q62 40 64 46Q61 50 56 48H44Q39 50 36 46Q38 40 39.5 31Z"],
    ["white", "M41 49L39 55L46 54L50 59L54 54L61 55L59 49Z"],
    FACE,
    ...FEATURES,
    ["stroke", "M47.4 46.2q2.6 1.5 5.2 0"],
    ["white", "M52 25Q54 14 65 14Q63 23 55 27Z"],
    ["robe", "M39.5 31Q32 27 38 23Q48 18 60 23Q66 27 60.5 31Z"],
    ["gold", "M39.5 29.5H60.5V33H39.5Z"],
    ["skin", dot(70.3, 61, 2.4)],
  ],
};

/** Undefined for a rank that has no figure. */
export function courtFigure(rank) {
  return FIGURES[rank]?.map(([paint, d]) => svg("path", { class: `v-paint-${paint}`, d }));
}
