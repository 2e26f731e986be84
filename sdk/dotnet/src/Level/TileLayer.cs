using static Seamless.Native;

namespace Seamless
{
    /// <summary>A layer of the map's art.</summary>
    public readonly unsafe struct TileLayer
    {
        private readonly seamless_tile_layer raw;
        private readonly Session session;

        private TileLayer(seamless_tile_layer raw, Session session, nuint index)
        {
            this.raw = raw;
            this.session = session;
            Index = (int)index;
            Name = session.Decode(raw.name);
        }

        public int Index { get; }

        public string Name { get; }

        public bool IsVisible => raw.visible != 0;

        public float Opacity => raw.opacity;

        /// <summary>In the order of drawing.</summary>
        public LiveList<LevelTile> Tiles =>
            new(session, (s, owner, i) => LevelTile.Read(s, owner, i), Index, raw.tile_count);

        internal static TileLayer? Read(Session session, nuint index) =>
            seamless_tile_layer_at(session.Handle, index, out var raw)
                ? new(raw, session, index)
                : null;
    }
}
