//! Whether the story can be told: every speaker is present, and every blank has something to fill it.

use std::collections::BTreeSet;

use burgage_text::Template;

use super::*;

/// The blanks that any text may have, besides the [`PARTS`] and the sidekicks' ids.
const WORLD_BLANKS: [&str; 7] = ["seat", "he", "him", "his", "man", "He", "His"];
/// The blanks that only a text about a job may have.
const JOB_BLANKS: [&str; 4] = ["city", "mark", "owner", "prize"];
const STEP_BLANKS: [&str; 3] = ["sidekick", "tavern", "paces"];
const PLOT_BLANKS: [&str; 2] = ["client", "victim"];
const MOST_LEVY: u8 = 50;

pub(crate) fn check(content: &Content, problems: &mut Problems) {
    let mut editor = Editor { content, problems };
    editor.check_sidekicks();
    editor.check_threads();
    editor.check_jobs();
    editor.check_rules();
}

struct Editor<'a> {
    content: &'a Content,
    problems: &'a mut Problems,
}

impl Editor<'_> {
    fn check_text(&mut self, text: &str, extra_blanks: &[&str], origin: &Origin) {
        let sidekicks = self.content.sidekicks.iter().map(|(_, sidekick)| sidekick.id.as_str());
        let known = sidekicks.chain(PARTS).chain(WORLD_BLANKS).chain(extra_blanks.iter().copied());
        let template = Template::of_prose(text, ['{', '}']);
        if template.slots().count() < text.matches('{').count() {
            self.problems.report(origin, format!("a {{ is never closed in \"{text}\""));
        }
        for blank in template.slots().filter(|&blank| known.clone().all(|name| name != blank)) {
            self.problems.report(origin, no_such("blank", blank, known.clone()));
        }
    }

    fn check_scene(&mut self, lines: &[SceneLine], cast: &[&str], extra_blanks: &[&str], origin: &Origin) {
        self.problems.insist(!lines.is_empty(), origin, "a scene needs at least one line");
        let present = cast.iter().copied().chain(PARTS);
        for (speaker, text) in lines {
            if !speaker.is_empty() && !present.clone().any(|name| name == speaker) {
                self.problems.report(origin, no_such("speaker in this scene", speaker, present.clone()));
            }
            self.check_text(text, extra_blanks, origin);
        }
    }

    fn check_sidekicks(&mut self) {
        let content = self.content;
        for (origin, sidekick) in content.sidekicks.with_origins() {
            // The blanks that are not listed give way to a sidekick of the same id.
            let mut reserved =
                PARTS.iter().chain(&WORLD_BLANKS[..1]).chain(&JOB_BLANKS).chain(&STEP_BLANKS[..2]);
            let is_free = reserved.all(|name| *name != sidekick.id);
            self.problems.insist(is_free, origin, "this id is the name of a blank");
            let fits = u32::from(sidekick.cut) * u32::from(content.story.most_crew) <= 100;
            self.problems.insist(fits, origin, "a full crew at this cut would take more than everything");
            self.check_scene(&sidekick.meeting, &[&sidekick.id], &[], origin);
            let Remarks { ready, done, thwarted, spotted } = &sidekick.remarks;
            for text in [ready, done, thwarted, spotted, &sidekick.epilogue] {
                self.check_text(text, &[], origin);
            }
        }
    }

    fn check_threads(&mut self) {
        let (content, most) = (self.content, self.content.story.most_crew);
        for (origin, thread) in content.threads.with_origins() {
            let cast: Vec<_> = thread.cast.iter().map(|&who| content.sidekicks[who].id.as_str()).collect();
            let fits = (1..=most.into()).contains(&cast.len());
            self.problems.insist(fits, origin, format!("a cast is from 1 to {most} sidekicks, as a crew is"));
            let distinct = cast.iter().collect::<BTreeSet<_>>().len();
            self.problems.insist(distinct == cast.len(), origin, "the cast names somebody twice");
            self.problems.insist(!thread.scenes.is_empty(), origin, "a thread needs at least one scene");
            thread.scenes.iter().for_each(|scene| self.check_scene(scene, &cast, &[], origin));
        }
    }

    fn check_jobs(&mut self) {
        let (content, mut numbers) = (self.content, BTreeSet::new());
        for (origin, job) in content.jobs.with_origins() {
            let is_own = job.number.is_none_or(|number| numbers.insert(number));
            self.problems.insist(is_own, origin, "another job has this number");
            let is_in_time = job.venue != Venue::Seat || job.number.is_some();
            self.problems.insist(is_in_time, origin, "a job at the villain's seat needs a number");
            let is_one_kind = job.number.is_none() || job.plot.is_none();
            self.problems.insist(is_one_kind, origin, "a job with a plot has no number");
            let (cast, blanks) = match job.plot {
                Some(_) => (&PLOT_BLANKS[..1], [&JOB_BLANKS[..], &PLOT_BLANKS].concat()),
                None => (&[][..], JOB_BLANKS.to_vec()),
            };
            self.check_scene(&job.briefing, cast, &blanks, origin);
            self.check_scene(&job.outcome, cast, &blanks, origin);
            for text in [&job.twist, &job.pitch].into_iter().chain(&job.task).chain(&job.deed) {
                self.check_text(text, &blanks, origin);
            }
        }
        let anywhere = Origin::whole("jobs.ron");
        let has_chain = !numbers.is_empty();
        self.problems.insist(has_chain, &anywhere, "the chain needs at least one job with a number");
        let goes_on = content.jobs.iter().any(|(_, job)| job.number.is_none() && job.plot.is_none());
        self.problems.insist(
            goes_on,
            &anywhere,
            "at least one job needs no number and no plot, to follow the ending",
        );
    }

    fn check_rules(&mut self) {
        let (rules, files) = (&self.content.story, self.content.files());
        let at = |field| files.rule_origin("story", field);
        let is_bearable = rules.villain.levy <= MOST_LEVY;
        self.problems.insist(is_bearable, &at("levy"), format!("the levy may be {MOST_LEVY}% at most"));
        let blanks = [JOB_BLANKS.as_slice(), &STEP_BLANKS].concat();
        rules.steps.all().into_iter().for_each(|text| self.check_text(text, &blanks, &at("steps")));
        rules.lessons.iter().for_each(|lesson| self.check_text(&lesson.text, &blanks, &at("lessons")));
        self.check_scene(&rules.ending, &[], &[], &at("ending"));
        self.check_scene(&rules.curtain, &[], &[], &at("curtain"));
    }
}
