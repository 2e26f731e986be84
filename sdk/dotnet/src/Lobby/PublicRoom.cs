using static Seamless.Native;

namespace Seamless
{
    /// <summary>A room that anyone may join.</summary>
    public readonly unsafe struct PublicRoom
    {
        private readonly seamless_room raw;

        private PublicRoom(seamless_room raw)
        {
            this.raw = raw;
            Name = Utf8.Decode(raw.name);
            Game = Utf8.Decode(raw.game);
            Level = Utf8.Decode(raw.level);
        }

        /// <summary>For <see cref="ClientOptions.Room"/>.</summary>
        public string Name { get; }

        public string Game { get; }

        public string Level { get; }

        public int Players => (int)raw.players;

        public int Size => (int)raw.size;

        public bool HasStarted => raw.started != 0;

        internal static PublicRoom? Read(RoomListHandle list, int index) =>
            seamless_room_at(list, (nuint)index, out var raw) ? new(raw) : null;
    }
}
