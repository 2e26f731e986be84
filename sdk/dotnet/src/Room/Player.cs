using static Seamless.Native;

namespace Seamless
{
    /// <summary>Someone with a seat in the room.</summary>
    public readonly unsafe struct Player
    {
        private readonly seamless_player raw;

        private Player(seamless_player raw, Session session)
        {
            this.raw = raw;
            Name = session.Decode(raw.name);
        }

        /// <summary>It is also its body's.</summary>
        public int Id => (int)raw.id;

        public string Name { get; }

        /// <summary>The rules added it.</summary>
        public bool IsBot => raw.is_bot != 0;

        internal static Player? Read(Session session, nuint index) =>
            seamless_player_at(session.Handle, index, out var raw) ? new(raw, session) : null;
    }
}
