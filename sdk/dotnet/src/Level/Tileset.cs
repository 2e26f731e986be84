using static Seamless.Native;

namespace Seamless
{
    /// <summary>One image, cut into tiles. Its measures are in pixels.</summary>
    public readonly unsafe struct Tileset
    {
        private readonly seamless_tileset raw;

        private Tileset(seamless_tileset raw, Session session)
        {
            this.raw = raw;
            Name = session.Decode(raw.name);
            Image = session.Decode(raw.image);
        }

        public string Name { get; }

        /// <summary>Relative to the map's folder. The game ships the file.</summary>
        public string Image { get; }

        public int TileCount => (int)raw.tile_count;

        public int Columns => (int)raw.columns;

        public int TileWidth => (int)raw.tile_width;

        public int TileHeight => (int)raw.tile_height;

        public int Margin => (int)raw.margin;

        public int Spacing => (int)raw.spacing;

        internal static Tileset? Read(Session session, nuint index) =>
            seamless_tileset_at(session.Handle, index, out var raw) ? new(raw, session) : null;
    }
}
