using static Seamless.Native;

namespace Seamless
{
    /// <summary>A player's line in a match's result.</summary>
    public readonly unsafe struct Standing
    {
        private readonly seamless_player raw;

        private Standing(seamless_player raw, Session session)
        {
            this.raw = raw;
            Name = session.Decode(raw.name);
            Note = session.Decode(raw.note);
        }

        public int Id => (int)raw.id;

        public string Name { get; }

        public bool IsBot => raw.is_bot != 0;

        public int Place => (int)raw.place;

        public double Score => raw.score;

        public string Note { get; }

        internal static Standing? Read(Session session, nuint index) =>
            seamless_standing_at(session.Handle, index, out var raw) ? new(raw, session) : null;
    }
}
