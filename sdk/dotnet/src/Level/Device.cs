using System.Numerics;
using static Seamless.Native;

namespace Seamless
{
    /// <summary>
    /// A part of the level that is active or not as play goes on, as it stands for the local
    /// player.
    /// </summary>
    public readonly unsafe struct Device
    {
        private readonly seamless_device raw;
        private readonly Session session;

        private Device(seamless_device raw, Session session)
        {
            this.raw = raw;
            this.session = session;
            Kind = session.Decode(raw.kind);
        }

        /// <summary>
        /// A pickup is there, terrain is solid, a hazard hurts, wind blows or a switch is on.
        /// </summary>
        public bool IsActive => raw.active != 0;

        /// <summary>The tick at which that will next change, if it is known.</summary>
        public double? ChangesAt => Optional.Tick(raw.changes_at);

        public double? ChangedAt => Optional.Tick(raw.changed_at);

        /// <summary>Who last took, pressed, crumbled or broke it.</summary>
        public int? ChangedBy => Optional.Id(raw.by);

        public int Index => (int)raw.index;

        /// <summary>For <see cref="SeamlessClient.GetField"/>.</summary>
        public int Id => (int)raw.id;

        public Role Role => (Role)raw.role;

        /// <summary>What a pickup counts as, or what a switch needs.</summary>
        public string Kind { get; }

        /// <summary>
        /// What it was drawn as, as an index of <see cref="SeamlessClient.Objects"/>.
        /// </summary>
        public int? ObjectIndex => Optional.Object(raw.@object);

        /// <summary>The centre of the box round its shapes.</summary>
        public Vector2 Position => new(raw.x, raw.y);

        public Vector2 Size => new(raw.width, raw.height);

        public LiveList<LevelShape> Shapes =>
            new(session, (s, owner, i) => LevelShape.Read(s, owner, i), Index, raw.shape_count);

        /// <summary>What a switch turns over.</summary>
        public LiveList<Device> Targets =>
            new(session, (s, owner, i) => ReadTarget(s, owner, i), Index, raw.target_count);

        public bool StartsOff => raw.starts_off != 0;

        /// <summary>The role that it has as terrain.</summary>
        public Role Surface => (Role)raw.surface;

        /// <summary>Every player has its own of this pickup.</summary>
        public bool IsForEach => raw.each != 0;

        /// <summary>A switch that is on while something is in it.</summary>
        public bool NeedsHolding => raw.hold != 0;

        /// <summary>For which a switch stays on. 0 is for good.</summary>
        public float Time => raw.time;

        /// <summary>From being stood on until it crumbles.</summary>
        public float Delay => raw.delay;

        /// <summary>Until it is back. 0 is never.</summary>
        public float Respawn => raw.respawn;

        /// <summary>Of a surface that bounces or carries.</summary>
        public float Speed => raw.speed;

        /// <summary>Of wind.</summary>
        public Vector2 Acceleration => new(raw.acceleration_x, raw.acceleration_y);

        internal static Device? Read(Session session, nuint index) =>
            seamless_device_at(session.Handle, index, out var raw) ? new(raw, session) : null;

        private static Device? ReadTarget(Session session, nuint owner, nuint index) =>
            seamless_device_target_at(session.Handle, owner, index, out var raw)
                ? new(raw, session)
                : null;
    }
}
