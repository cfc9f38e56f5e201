//! Checks that every line uses only the slots and marks that its subject has.

use burgage_text::Piece;

use super::*;
use crate::files::rules_path;

pub(crate) fn check(content: &Content, problems: &mut Problems) {
    let mut report = |origin: &Origin, faults: Vec<String>| {
        faults.iter().for_each(|fault| problems.report(origin, fault));
    };
    for (origin, topic) in content.topics.with_origins() {
        report(origin, topic_faults(topic, content));
    }
    let common = Vocabulary { subject: None, content };
    for (origin, phrase) in content.phrases.with_origins() {
        let mut faults = common.faults(&phrase.ways);
        let mut pieces = phrase.ways.iter().flat_map(|way| way.template.all_pieces());
        if pieces.any(|piece| matches!(piece, Piece::Phrase(_))) {
            faults.push("a phrase cannot call for another phrase".to_owned());
        }
        if phrase.ways.is_empty() {
            faults.push("a phrase needs at least one way to say it".to_owned());
        }
        report(origin, faults);
    }
    let manners = content.talk.greetings.iter().chain(&content.talk.partings);
    let path = rules_path("talk");
    let origin = content.files().latest(&path).map_or_else(|| Origin::whole(&path), |file| file.line(0));
    report(
        &origin,
        common.faults(manners.flat_map(|(line, answer)| [line, answer]).chain(content.talk.replies.all())),
    );
}

fn topic_faults(topic: &Topic, content: &Content) -> Vec<String> {
    let vocabulary = Vocabulary { subject: Some(topic.about), content };
    let exchanges = topic.exchanges.iter().flat_map(|(line, answer)| [line, answer]);
    let mut faults =
        vocabulary.faults(topic.gist.iter().chain(&topic.opens).chain(exchanges).chain(&topic.closes));
    faults.extend(topic.when.iter().filter_map(|clause| vocabulary.clause_fault(clause)));
    for (field, lines) in [("gist", &topic.gist), ("opens", &topic.opens), ("closes", &topic.closes)] {
        faults.extend(lines.is_empty().then(|| format!("\"{field}\" needs at least one line")));
    }
    faults.into_iter().map(|fault| format!("in the topic \"{}\", {fault}", topic.id)).collect()
}

struct Vocabulary<'a> {
    subject: Option<Subject>,
    content: &'a Content,
}

impl Vocabulary<'_> {
    fn slots(&self) -> impl Iterator<Item = &'static str> {
        self.subject.into_iter().flat_map(Subject::slots).chain(Subject::COMMON_SLOTS)
    }

    fn conditions(&self) -> impl Iterator<Item = &'static str> {
        self.slots().chain(self.subject.into_iter().flat_map(Subject::marks)).chain(Subject::COMMON_MARKS)
    }

    fn faults<'l>(&self, lines: impl IntoIterator<Item = &'l Line>) -> Vec<String> {
        let mut faults = Vec::new();
        for line in lines {
            faults.extend(line.clauses.iter().filter_map(|clause| self.clause_fault(clause)));
            faults.extend(line.template.all_pieces().filter_map(|piece| self.piece_fault(piece)));
        }
        faults.dedup();
        faults
    }

    fn clause_fault(&self, Clause { name, .. }: &Clause) -> Option<String> {
        match name.strip_prefix("at ") {
            Some(kind) => self.content.buildings.require(kind).err(),
            None if self.conditions().any(|known| known == name) => None,
            None => Some(no_such("condition", name, self.conditions().collect::<Vec<_>>())),
        }
    }

    fn piece_fault(&self, piece: &Piece) -> Option<String> {
        match piece {
            Piece::Slot(name, _) if self.slots().all(|known| known != name) => {
                Some(no_such("slot", name, self.slots().collect::<Vec<_>>()))
            }
            Piece::Phrase(id) => self.content.phrases.require(id).err(),
            _ => None,
        }
    }
}
