// Plays on a Seamless server, and draws each level's own art. docs/browser.md says how to run it.
import Phaser from "phaser";
import { connect, type Game, type Level, type Point, type Tile } from "seamless-client";

// Seamless has metres with y up, and Phaser has pixels with y down.
const scale = 32;
const toScreen = ({ x, y }: Point) => new Phaser.Math.Vector2(x * scale, -y * scale);
const deviceColours: Record<string, number> = { pickup: 0xffd84d, hazard: 0xe5566e };

class Play extends Phaser.Scene {
  private level: Level | null = null;
  private keys!: Record<string, Phaser.Input.Keyboard.Key>;
  private pen!: Phaser.GameObjects.Graphics;

  constructor(private readonly client: Game) {
    super();
  }

  // The scene starts again for each level.
  preload() {
    this.level = this.client.level;
    for (const { image, url, tileWidth, tileHeight, margin, spacing } of this.level?.tilesets ?? []) {
      const cut = { frameWidth: tileWidth, frameHeight: tileHeight, margin, spacing };
      // A game that ships its own images needs no `url`.
      this.load.spritesheet(image, url ?? image, cut);
    }
  }

  create() {
    this.keys = this.input.keyboard!.addKeys("LEFT,RIGHT,UP,DOWN,SPACE,SHIFT,Z,X") as Play["keys"];
    for (const layer of this.level?.tileLayers ?? []) {
      if (layer.visible) for (const tile of layer.tiles) this.addTile(tile).setAlpha(layer.opacity);
    }
    this.pen = this.add.graphics();
    if (!this.level) return;
    const { width, height } = this.level;
    this.cameras.main.setBounds(0, -height * scale, width * scale, height * scale);
  }

  private addTile(tile: Tile) {
    const { x, y } = toScreen(tile);
    const image = this.add.image(x, y, tile.tileset.image, tile.index).setRotation(-tile.angle);
    if (!tile.flipDiagonal) {
      return image.setDisplaySize(tile.width * scale, tile.height * scale).setFlip(tile.flipX, tile.flipY);
    }
    // Tiled's diagonal flip is a quarter turn and a plain flip.
    image.rotation += Math.PI / 2;
    return image.setDisplaySize(tile.height * scale, tile.width * scale).setFlip(tile.flipY, !tile.flipX);
  }

  update() {
    const { client, keys } = this;
    client.update({
      left: keys.LEFT.isDown,
      right: keys.RIGHT.isDown,
      up: keys.UP.isDown,
      down: keys.DOWN.isDown,
      jump: keys.SPACE.isDown,
      dash: keys.SHIFT.isDown,
      a: keys.Z.isDown,
      b: keys.X.isDown,
    });
    if (client.error) return stop(client.error);
    if (client.level !== this.level) return void this.scene.restart();
    if (client.level) this.draw(client.level);
    if (client.me) this.cameras.main.centerOn(client.me.x * scale, -client.me.y * scale);
  }

  // All that moves, or comes and goes.
  private draw(level: Level) {
    const pen = this.pen.clear().fillStyle(0xff8a3d);
    for (const shape of level.shapes) {
      if (shape.moving) pen.fillPoints(shape.points.map(toScreen), true);
    }
    for (const device of level.devices) {
      const isSolid = device.active && device.role !== "wind";
      pen.fillStyle(deviceColours[device.role] ?? 0x4f7dff, isSolid ? 1 : 0.15);
      for (const shape of device.shapes) pen.fillPoints(shape.points.map(toScreen), true);
    }
    for (const body of this.client.bodies) {
      const [width, height] = [body.width * scale, body.height * scale];
      pen.save().translateCanvas(body.x * scale, -body.y * scale).rotateCanvas(-body.angle);
      pen.fillStyle(body === this.client.me ? 0xffffff : body.isPlayer ? 0x4dd2ff : 0xd8a77a);
      if (body.shape === "circle") pen.fillCircle(0, 0, width / 2);
      else pen.fillRoundedRect(-width / 2, -height / 2, width, height, 4);
      if (body.isPlayer) pen.fillStyle(0x1d2740).fillCircle(body.facingLeft ? -5 : 5, -height / 4, 3);
      pen.restore();
    }
  }
}

function stop(error: Error) {
  document.body.textContent = error.message;
}

const query = new URLSearchParams(location.search);
const server = query.get("server") ?? "http://127.0.0.1:7779";
connect(server, { name: "Phaser", code: query.get("code") ?? undefined }).then((client) => {
  const fill = { mode: Phaser.Scale.RESIZE };
  new Phaser.Game({ scene: new Play(client), scale: fill, pixelArt: true, backgroundColor: 0x1d2740 });
}, stop);
