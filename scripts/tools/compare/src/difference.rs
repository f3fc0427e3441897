//! Finding where two outputs part.

use crate::rules::{Difference, Rules};
use crate::stream::Stream;
use crate::{lines, tokens};
use std::io::{self, Read};

impl Rules {
    pub fn first_difference(
        &self,
        expected: &mut dyn Read,
        found: &mut dyn Read,
    ) -> io::Result<Option<Difference>> {
        let (mut expected, mut found) = (Stream::new(expected), Stream::new(found));
        let difference = if self.is_by_tokens() {
            tokens::compare(self, &mut expected, &mut found)
        } else {
            lines::compare(self, &mut expected, &mut found)
        };
        expected.finish().and(found.finish()).map(|()| difference)
    }
}
