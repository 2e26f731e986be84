using static Seamless.Native;

namespace Seamless
{
    /// <summary>The figures of the link to the server.</summary>
    public readonly struct LinkStats
    {
        private readonly seamless_link raw;

        private LinkStats(seamless_link raw) => this.raw = raw;

        public double RoundTripMs => raw.round_trip_ms;

        public double JitterMs => raw.jitter_ms;

        /// <summary>Of the server's recent packets.</summary>
        public double LossPercent => raw.loss_percent;

        public double DownBytesPerSecond => raw.down_bytes_per_s;

        public double UpBytesPerSecond => raw.up_bytes_per_s;

        /// <summary>How long snapshots are held back, so that other bodies move smoothly.</summary>
        public double InterpolationDelayMs => raw.interpolation_delay_ms;

        /// <summary>Ticks since connecting.</summary>
        public long Inputs => (long)raw.inputs;

        /// <summary>Those of them that the server had to run without their input.</summary>
        public long InputsMissed => (long)raw.inputs_missed;

        internal static LinkStats Read(Session session) =>
            seamless_get_link(session.Handle, out var raw) ? new(raw) : default;
    }
}
