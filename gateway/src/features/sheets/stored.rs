//! Templates and sheets as they are stored. The template's keys are those of Dicelette's file.

use dicegate_engine::sheets::{self as engine, CustomCritical, SavedDie};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::StoredTemplate;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Template {
    char_name: bool,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    statistics: IndexMap<String, Statistic>,
    #[serde(skip_serializing_if = "Option::is_none")]
    total: Option<Number>,
    force_distrib: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    dice_type: Option<String>,
    critical: Faces,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    custom_critical: IndexMap<String, Critical>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    damage: IndexMap<String, String>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Statistic {
    #[serde(skip_serializing_if = "Option::is_none")]
    min: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max: Option<Number>,
    #[serde(rename = "combinaison", skip_serializing_if = "Option::is_none")]
    formula: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    exclude: bool,
}

#[derive(Default, Serialize, Deserialize)]
struct Faces {
    #[serde(skip_serializing_if = "Option::is_none")]
    success: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    failure: Option<i64>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Critical {
    sign: String,
    value: String,
    on_natural_dice: bool,
    affect_skill: bool,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Sheet {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    statistics: IndexMap<String, Number>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    maxima: IndexMap<String, Number>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    dice: IndexMap<String, String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    private: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    avatar: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    channel: Option<String>,
}

/// A whole number is stored in full, however large.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "serde_json::Number", into = "serde_json::Value")]
struct Number(dicegate_engine::Number);

impl TryFrom<serde_json::Number> for Number {
    type Error = dicegate_engine::Problem;

    fn try_from(number: serde_json::Number) -> Result<Self, Self::Error> {
        let fraction = || dicegate_engine::Number::from_f64(number.as_f64().unwrap_or(f64::NAN));
        number.as_i64().map_or_else(fraction, |whole| Ok(whole.into())).map(Self)
    }
}

impl From<Number> for serde_json::Value {
    fn from(Number(number): Number) -> Self {
        number.whole().map_or_else(|| number.to_f64().into(), Self::from)
    }
}

impl From<StoredTemplate> for Template {
    fn from(StoredTemplate(template): StoredTemplate) -> Self {
        let statistic = |engine::Statistic { name, min, max, formula, excluded }| {
            (name, Statistic { min: min.map(Number), max: max.map(Number), formula, exclude: excluded })
        };
        let critical = |CustomCritical { name, sign, value, natural, on_saved_dice }| {
            (name, Critical { sign, value, on_natural_dice: natural, affect_skill: on_saved_dice })
        };
        Self {
            char_name: template.needs_name,
            statistics: template.statistics.into_iter().map(statistic).collect(),
            total: template.total.map(Number),
            force_distrib: template.exact_total,
            dice_type: template.roll,
            critical: Faces { success: template.critical_success, failure: template.critical_failure },
            custom_critical: template.custom_criticals.into_iter().map(critical).collect(),
            damage: template.dice.into_iter().map(|die| (die.name, die.text)).collect(),
        }
    }
}

impl From<Template> for StoredTemplate {
    fn from(stored: Template) -> Self {
        let number = |number: Option<Number>| number.map(|Number(number)| number);
        let statistic = |(name, Statistic { min, max, formula, exclude })| engine::Statistic {
            name,
            min: number(min),
            max: number(max),
            formula,
            excluded: exclude,
        };
        let critical = |(name, Critical { sign, value, on_natural_dice, affect_skill })| CustomCritical {
            name,
            sign,
            value,
            natural: on_natural_dice,
            on_saved_dice: affect_skill,
        };
        Self(engine::Template {
            needs_name: stored.char_name,
            statistics: stored.statistics.into_iter().map(statistic).collect(),
            total: number(stored.total),
            exact_total: stored.force_distrib,
            roll: stored.dice_type,
            critical_success: stored.critical.success,
            critical_failure: stored.critical.failure,
            custom_criticals: stored.custom_critical.into_iter().map(critical).collect(),
            dice: stored.damage.into_iter().map(|(name, text)| SavedDie { name, text }).collect(),
        })
    }
}

impl From<engine::Sheet> for Sheet {
    fn from(engine::Sheet { name, statistics, maxima, dice, private, avatar, channel }: engine::Sheet) -> Self {
        let statistics = statistics.into_iter().map(|(name, value)| (name, Number(value))).collect();
        Self {
            name,
            statistics,
            maxima: maxima.into_iter().map(|(name, max)| (name, Number(max))).collect(),
            dice: dice.into_iter().map(|die| (die.name, die.text)).collect(),
            private,
            avatar,
            channel,
        }
    }
}

impl From<Sheet> for engine::Sheet {
    fn from(Sheet { name, statistics, maxima, dice, private, avatar, channel }: Sheet) -> Self {
        let statistics = statistics.into_iter().map(|(name, Number(value))| (name, value)).collect();
        Self {
            name,
            statistics,
            maxima: maxima.into_iter().map(|(name, Number(max))| (name, max)).collect(),
            dice: dice.into_iter().map(|(name, text)| SavedDie { name, text }).collect(),
            private,
            avatar,
            channel,
        }
    }
}

/// For `#[serde(with)]`.
pub mod sheets {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::{Sheet, engine};

    pub fn serialize<S: Serializer>(sheets: &[engine::Sheet], to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(sheets.iter().cloned().map(Sheet::from))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<engine::Sheet>, D::Error> {
        Ok(Vec::<Sheet>::deserialize(from)?.into_iter().map(Into::into).collect())
    }
}

#[cfg(test)]
mod tests {
    use dicegate_engine::sheets::read_number;
    use dicegate_formats::sheets::{read_template, write_template};
    use proptest::collection::btree_map;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};
    use serde_json::Value;

    use super::*;
    use crate::features::sheets::Characters;

    #[test]
    fn the_stored_form_of_a_sheet_does_not_change() {
        let stored = r#"{"sheets":[{"name":"Tancrède","statistics":{"Force":3,"Agilité":6},"dice":{"Dague":"1d4+{{ceil(Agilité/4)}}"},"private":true,"avatar":"a.png","channel":"7"}]}"#;
        let sheets = vec![engine::Sheet {
            name: Some("Tancrède".into()),
            statistics: vec![("Force".into(), 3.into()), ("Agilité".into(), 6.into())],
            maxima: Vec::new(),
            dice: vec![SavedDie::new("Dague", "1d4+{{ceil(Agilité/4)}}")],
            private: true,
            avatar: Some("a.png".into()),
            channel: Some("7".into()),
        }];
        let characters = Characters { sheets, first_is_chosen: false };
        assert_eq!(serde_json::to_string(&characters).unwrap(), stored);
        assert_eq!(serde_json::from_str::<Characters>(stored).unwrap(), characters);
    }

    #[test]
    fn a_template_is_stored_as_it_is_exported() {
        let sample = include_bytes!("../../../../formats/tests/sheets/samples/dicelette-template.json");
        let template = StoredTemplate(read_template(sample).unwrap());
        let exported: Value = serde_json::from_str(&write_template(&template.0)).unwrap();
        assert_eq!(serde_json::to_value(&template).unwrap(), exported);
        assert_eq!(serde_json::from_str::<StoredTemplate>(&write_template(&template.0)).unwrap(), template);
    }

    fn number() -> impl Strategy<Value = dicegate_engine::Number> {
        let fraction = any::<(i32, u32)>().prop_map(|(whole, part)| read_number(&format!("{whole}.{part}")).unwrap());
        prop_oneof![any::<i64>().prop_map(Into::into), fraction]
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

        #[test]
        fn any_sheet_comes_back_whole(
            (name, avatar, channel, private) in any::<(Option<String>, Option<String>, Option<String>, bool)>(),
            statistics in btree_map(".*", number(), 0..5),
            dice in btree_map(".*", ".*", 0..3),
        ) {
            let statistics: Vec<_> = statistics.into_iter().rev().collect();
            let maxima = statistics.iter().step_by(2).cloned().collect();
            let dice = dice.into_iter().rev().map(|(name, text)| SavedDie { name, text }).collect();
            let sheets = vec![engine::Sheet { name, statistics, maxima, dice, private, avatar, channel }];
            let characters = Characters { sheets, first_is_chosen: private };
            let stored = serde_json::to_string(&characters).unwrap();
            prop_assert_eq!(serde_json::from_str::<Characters>(&stored).unwrap(), characters);
        }
    }
}
