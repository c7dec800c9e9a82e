//! Templates and sheets.
