// What page.js finds in its page, for the type checker. page.go says what the fields hold.

/** Some of ECharts' options, which are too many to declare. */
type Options = Record<string, any>;

/** A point of a series, as ECharts hands it to a formatter. */
interface Item {
  data?: { name?: string };
  dataIndex: number;
}

interface Shape {
  rect: number[];
  points?: { X: number; Y: number }[];
  text?: string;
  bold?: boolean;
  mono?: boolean;
  fill?: string;
  stroke?: string;
  width?: number;
  dash?: number[];
  tip?: string;
}

interface Scale {
  unit?: string;
  step?: number;
}

declare const figure: {
  option: Options;
  fontSize: number;
  x: Scale | null;
  y: Scale | null;
  notes: string[];
  picture: { width: number; shapes: Shape[] };
};

declare const echarts: {
  init(holder: HTMLElement): { resize(): void; setOption(option: Options, replaces: boolean): void };
};
