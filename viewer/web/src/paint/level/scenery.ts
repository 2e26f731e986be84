import type { Game, Level } from "seamless-client";
import { type Box, boxAround, cornersOf, middleX } from "../geometry.js";
import { Grid } from "../grid.js";
import { ink, type Theme, themeOf } from "../palette.js";
import type { Pen } from "../pen.js";
import { Art, type Images } from "./art.js";
import { paintDevice, showDevices, type ShownDevice } from "./devices.js";
import { paintArrows, paintLadder, paintSpikes } from "./fixtures.js";
import { paintGround } from "./ground.js";
import { type Landmark, landmarksOf, paintLandmark } from "./landmarks.js";
import { type Mover, moversOf, paintMover } from "./movers.js";
import { Piece } from "./piece.js";

/** Ground at the level's lower edge goes on for so many metres, behind the on-screen controls. */
const bedrockDepth = 40;

/** One level, sorted into what is painted once and what is painted in every frame. */
export class Scenery {
  readonly theme: Theme;
  readonly art: Art;
  /** The checkpoints in their order, and then the goals. */
  readonly course: readonly Landmark[];
  private readonly pieces: Grid<Piece>;
  private readonly belts: readonly Piece[];
  private readonly landmarks: readonly Landmark[];
  private readonly movers: readonly Mover[];
  private readonly devices: readonly ShownDevice[];

  constructor(
    private readonly game: Game,
    readonly level: Level,
    images: Images,
  ) {
    const fixed = level.shapes
      .filter((shape) => !shape.moving)
      .map(({ points, role, speed, object }) => new Piece(points, role, speed, object));
    const bedrock = fixed
      .filter(({ isSolid, box }) => isSolid && box.bottom <= 0.01 && box.top > 0)
      .map(
        ({ box }) => new Piece(cornersOf({ ...box, bottom: -bedrockDepth, top: 0.01 }), "solid"),
      );
    this.theme = themeOf(level.name);
    this.pieces = new Grid([...bedrock, ...fixed]);
    this.movers = moversOf(level.shapes);
    this.art = new Art(game, level, images, this.pieces, this.movers);
    this.belts = fixed.filter((it) => !it.hasArt && ["bounce", "conveyor"].includes(it.role));
    this.landmarks = landmarksOf(this.pieces);
    this.course = ["checkpoint", "goal"].flatMap((role) =>
      this.landmarks.filter((landmark) => landmark.role === role),
    );
    this.devices = showDevices(level.devices, (box) => this.hangs(box));
  }

  /** For a chunk. */
  readonly paintFixed = (pen: Pen): boolean => {
    const hasTiles = this.art.paintFixed(pen);
    const pieces = this.pieces.within(pen.view, 1);
    for (const piece of pieces.filter((it) => !it.hasArt)) {
      if (piece.role === "ladder") paintLadder(pen, piece.box);
      if (piece.role === "hazard") paintSpikes(pen, piece, this.hangs(piece.box));
      if (piece.role !== "decoration") continue;
      pen.fade(0.25);
      pen.fill(ink, piece.path);
      pen.fade(1);
    }
    paintGround(pen, pieces, this.theme);
    return hasTiles || pieces.length > 0;
  };

  /** `taken` is how many checkpoints the followed player has. */
  paintLive(pen: Pen, taken: number): void {
    let checkpoints = 0;
    for (const landmark of this.landmarks) {
      if (landmark.role === "checkpoint") checkpoints++;
      paintLandmark(pen, landmark, checkpoints <= taken);
    }
    for (const belt of this.belts) {
      if (pen.seesBox(belt.box)) paintArrows(pen, belt.box, belt.role, belt.speed);
    }
    for (const mover of this.movers) paintMover(pen, mover, this.art);
    for (const device of this.devices) paintDevice(pen, device, this.game, this.art);
  }

  /** Whether there is only a ceiling to hold it. */
  private hangs(box: Box): boolean {
    const isSolidAt = (y: number): boolean =>
      this.pieces.within(boxAround(middleX(box), y, 0.01, 0.01)).some((piece) => piece.isSolid);
    return isSolidAt(box.top + 0.1) && !isSolidAt(box.bottom - 0.1);
  }
}
