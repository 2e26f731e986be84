using System.Numerics;
using static Seamless.Native;

namespace Seamless
{
    /// <summary>How the connection stands, and what is being played.</summary>
    public readonly unsafe struct ClientState
    {
        private readonly seamless_state raw;

        private ClientState(seamless_state raw, Session session)
        {
            this.raw = raw;
            Room = session.Decode(raw.room);
            Code = session.Decode(raw.code);
            Mode = session.Decode(raw.mode);
            Level = session.Decode(raw.level);
            ErrorCode = session.Decode(raw.error_code);
            ErrorText = session.Decode(raw.error_text);
        }

        public ClientStatus Status => (ClientStatus)raw.status;

        /// <summary>The local player. Null for a spectator, and before it has joined.</summary>
        public int? PlayerId => Optional.Id(raw.player);

        public string Room { get; }

        /// <summary>For friends to join this room by. Empty until a lobby has given it.</summary>
        public string Code { get; }

        /// <summary>The name of the game.</summary>
        public string Mode { get; }

        /// <summary>Empty until it has arrived.</summary>
        public string Level { get; }

        /// <summary>From 0 to 1.</summary>
        public double LevelProgress => raw.level_progress;

        public Vector2 LevelSize => new(raw.level_width, raw.level_height);

        /// <summary>Of the level's art.</summary>
        public float PixelsPerMetre => raw.pixels_per_metre;

        /// <summary>The moment to draw.</summary>
        public double Tick => raw.tick;

        public int TickRate => (int)raw.tick_rate;

        /// <summary>How many the game uses.</summary>
        public int ButtonCount => (int)raw.button_count;

        public bool UsesStick => raw.uses_stick != 0;

        public bool UsesAim => raw.uses_aim != 0;

        /// <summary>Such as "room_full". Empty until the status is Closed.</summary>
        public string ErrorCode { get; }

        /// <summary>A sentence for the player.</summary>
        public string ErrorText { get; }

        /// <summary>Whether reconnecting may work a little later.</summary>
        public bool ErrorIsTemporary => raw.error_is_temporary != 0;

        internal static ClientState Read(Session session)
        {
            seamless_get_state(session.Handle, out var raw);
            return new(raw, session);
        }
    }
}
