using System.Numerics;
using static Seamless.Native;

namespace Seamless
{
    /// <summary>A part of a tileset's image, and where to draw it.</summary>
    public readonly struct LevelTile
    {
        private readonly seamless_tile raw;

        private LevelTile(seamless_tile raw) => this.raw = raw;

        /// <summary>An index of <see cref="SeamlessClient.Tilesets"/>.</summary>
        public int TilesetIndex => (int)raw.tileset;

        /// <summary>Within its tileset, row by row.</summary>
        public int Index => (int)raw.index;

        /// <summary>The diagonal flip, which swaps the image's x and y, comes first.</summary>
        public TileFlips Flips => (TileFlips)raw.flips;

        /// <summary>In pixels, from the image's left.</summary>
        public int SourceX => (int)raw.source_x;

        /// <summary>In pixels, from the image's top.</summary>
        public int SourceY => (int)raw.source_y;

        public int SourceWidth => (int)raw.source_width;

        public int SourceHeight => (int)raw.source_height;

        /// <summary>The centre.</summary>
        public Vector2 Position => new(raw.x, raw.y);

        /// <summary>Once it is flipped.</summary>
        public Vector2 Size => new(raw.width, raw.height);

        public float Angle => raw.angle;

        internal static LevelTile? Read(Session session, nuint layer, nuint index) =>
            seamless_tile_at(session.Handle, layer, index, out var raw) ? new(raw) : null;

        internal static LevelTile? ReadOfObject(Session session, nuint index) =>
            seamless_get_object_tile(session.Handle, index, out var raw) ? new(raw) : null;
    }
}
