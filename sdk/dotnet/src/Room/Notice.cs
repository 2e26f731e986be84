using System;
using System.Numerics;
using static Seamless.Native;

namespace Seamless
{
    /// <summary>Something that happened.</summary>
    public readonly unsafe struct Notice
    {
        private readonly seamless_notice raw;
        private readonly CachedText? text;

        private Notice(seamless_notice raw, Session session)
        {
            this.raw = raw;
            text = session.Copy(raw.text, raw.text_size);
            Key = session.Decode(raw.key);
            Label = session.Decode(raw.label);
        }

        /// <summary>
        /// LevelReady follows a Stage, once its level has arrived. Pass over those that you do not
        /// know: releases may add more.
        /// </summary>
        public NoticeKind Kind => (NoticeKind)raw.kind;

        /// <summary>
        /// The name of a player who joined or left, the level of a stage, a message, what was
        /// published, or the summary of a result.
        /// </summary>
        public string Text => text?.Text ?? "";

        /// <summary>The same, for what is not UTF-8.</summary>
        public ReadOnlyMemory<byte> Bytes => text?.Bytes;

        /// <summary>Under which it was published.</summary>
        public string Key { get; }

        /// <summary>Of a stage: the players and the published state will be told afresh.</summary>
        public bool IsNewMatch => raw.new_match != 0;

        /// <summary>Until a server that drains will stop, at the latest.</summary>
        public double Seconds => raw.seconds;

        /// <summary>Who joined or left, or whose event it is.</summary>
        public int? BodyId => Optional.Id(raw.body);

        /// <summary>
        /// Of an event, or one that is taken back, as are the members after this.
        /// </summary>
        public EventKind Event => (EventKind)raw.@event;

        public long Tick => (long)raw.tick;

        public Vector2 Position => new(raw.x, raw.y);

        /// <summary>
        /// The other player of a touch, an index of <see cref="SeamlessClient.Devices"/>, or the
        /// value that was emitted.
        /// </summary>
        public int Subject => (int)raw.subject;

        /// <summary>Of what rules or abilities emitted.</summary>
        public string Label { get; }

        internal static Notice LevelReady(Session session) => new(
            new() { kind = unchecked((uint)NoticeKind.LevelReady), body = SEAMLESS_NO_BODY },
            session);

        internal static bool TryRead(Session session, out Notice notice)
        {
            bool found = seamless_next_notice(session.Handle, out var raw);
            notice = found ? new(raw, session) : default;
            return found;
        }
    }
}
