//! What goes back to the LMS: `gradebook.csv` and `feedback.zip`.

use std::fs;
use std::io::Write;

use anyhow::Result;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::class::folder::files;
use crate::class::grade::Grade;
use crate::class::gradebook::{Filled, Upload};
use crate::class::inputs::Class;
use crate::class::record::Status;
use crate::submission::Layout;

pub fn gradebook(class: &Class, grades: &[Grade]) -> Result<Option<Filled>> {
    let Some(gradebook) = &class.gradebook else {
        return Ok(None);
    };
    let mut uploads = Vec::new();
    for (person, grade) in class.list.people.iter().zip(grades) {
        if let Some((row, total)) = person.row.zip(grade.total) {
            let comment = class
                .assignment
                .comments
                .then(|| fs::read_to_string(class.folder.feedback(person.id())));
            uploads.push(Upload {
                row,
                total,
                comment: comment.transpose()?,
            });
        }
    }
    let filled = gradebook.fill(uploads);
    files::write(&class.folder.path.join("gradebook.csv"), &filled.bytes)?;
    Ok(Some(filled))
}

/// Says whether the download is of a kind that takes one. Those with no mark yet are left out of it.
pub fn feedback_zip(class: &Class, grades: &[Grade]) -> Result<bool> {
    if !matches!(class.download.layout, Layout::Canvas | Layout::Moodle) {
        return Ok(false);
    }
    files::write_with(&class.folder.path.join("feedback.zip"), |file| {
        let mut zip = ZipWriter::new(file);
        for (handin, grade) in class.download.handins.iter().zip(grades) {
            if let Some(name) = class
                .download
                .feedback_name(handin)
                .filter(|_| grade.status == Status::Marked)
            {
                zip.start_file(name, SimpleFileOptions::default())?;
                zip.write_all(&fs::read(class.folder.feedback(&handin.student.id))?)?;
            }
        }
        zip.finish()?;
        Ok(true)
    })
}
