//! Settings as an operator writes them.
#![allow(clippy::unwrap_used)]

mod reference;

use std::fs;

use dicegate_config::{Settings, Sources};

const IRC: &str = "[irc.Libera]\nserver = \"irc.libera.chat\"\nchannels = [\"#été\"]\n";

/// Loads a settings file that has a secret in `secret.txt` beside it. A refusal comes without the folder.
fn load(file: impl AsRef<[u8]>, environment: &[(&str, &str)]) -> Result<Settings, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bot.toml"), file).unwrap();
    fs::write(folder.path().join("secret.txt"), "\u{feff}from a file\r\n").unwrap();
    let environment = environment
        .iter()
        .map(|(name, value)| (name.to_string(), value.replace("FOLDER", folder.path().to_str().unwrap())));
    let loaded = Sources::new(Some(folder.path().join("bot.toml")), environment).load();
    loaded
        .map(|loaded| loaded.settings)
        .map_err(|error| error.to_string().replace(&format!("{}/", folder.path().display()), ""))
}

#[test]
fn the_example_loads_as_it_is_and_with_every_setting_switched_on() {
    let example = dicegate_config::EXAMPLE;
    assert!(load(example, &[]).unwrap().irc.is_empty());
    let switch_on = |line: &'static str| line.strip_prefix('#').filter(|rest| !rest.starts_with(' ')).unwrap_or(line);
    let settings = load(example.lines().map(switch_on).collect::<Vec<_>>().join("\n"), &[]).unwrap();
    assert_eq!((settings.irc.len(), settings.matrix.len(), settings.discord.is_some()), (1, 1, true));
    assert_eq!(settings.limits.dice, Some(1_000_000));

    let all = format!("{settings:#?}");
    let keys = all.lines().filter_map(|line| line.trim().split_once(": ")).map(|(key, _)| key);
    // The parts of an address are no keys, and a translation's key is its language.
    let url = ["scheme", "cannot_be_a_base", "username", "host", "path", "query", "fragment"];
    let keys: Vec<_> =
        keys.filter(|key| !key.starts_with('"') && !url.contains(key) && *key != "translations").collect();
    let forms = |key: &str| [format!("{key} = "), format!("[{key}"), format!("`{key}`")];
    let unexplained: Vec<_> = keys.iter().filter(|key| !forms(key).iter().any(|form| example.contains(form))).collect();
    assert!(keys.len() > 60 && unexplained.is_empty(), "{unexplained:?}");
}

#[test]
fn defaults_suit_a_public_network() {
    let network = &load(IRC, &[]).unwrap().irc["Libera"];
    assert_eq!(
        (network.tls, network.port(), network.nick.as_str(), network.lines_per_second),
        (true, 6697, "dicegate", None)
    );
    assert_eq!(load(format!("{IRC}tls = false"), &[]).unwrap().irc["Libera"].port(), 6667);
}

#[test]
fn the_environment_overrides_the_file_and_keeps_text_as_text() {
    let settings = load(
        format!("{IRC}nick = \"old\"\npassword_file = \"secret.txt\""),
        &[
            ("DICEGATE_IRC__LIBERA__NICK", "true"),
            ("DICEGATE_IRC__LIBERA__PASSWORD", "012345"),
            ("DICEGATE_IRC__LIBERA__PORT", "7000"),
            ("DICEGATE_IRC__LIBERA__TLS", "false"),
            ("DICEGATE_IRC__LIBERA__LINES_PER_SECOND", "0.5"),
            ("DICEGATE_IRC__LIBERA__CHANNELS", "#a, #b"),
            ("DICEGATE_IRC__OTHER__SERVER", "::1"),
            ("DICEGATE_IRC__OTHER__CHANNELS", "[\"#c\"]"),
            ("DICEGATE_DISCORD__TOKEN_FILE", "FOLDER/secret.txt"),
            ("DICEGATE_LIMITS__USER_COMMANDS_PER_MINUTE", "0"),
            ("DICEGATE_SERVICE_HOST", "set by Kubernetes"),
            ("STATE_DIRECTORY", "/var/lib/dicegate"),
        ],
    )
    .unwrap();
    let network = &settings.irc["Libera"];
    assert_eq!(
        (network.nick.as_str(), network.port(), network.tls, network.lines_per_second),
        ("true", 7000, false, Some(0.5))
    );
    assert_eq!(network.password.as_ref().unwrap().expose(), "012345");
    assert_eq!([network.channels.join(" "), settings.irc["other"].channels.join(" ")], ["#a #b", "#c"]);
    assert_eq!(settings.discord.as_ref().unwrap().token.expose(), "from a file");
    assert_eq!(settings.limits.user_commands_per_minute, 0);
    assert_eq!(settings.state_dir.as_deref(), Some("/var/lib/dicegate".as_ref()));
    assert!(!format!("{settings:?}").contains("012345"));
}

#[test]
fn commands_for_the_start_of_a_connection_are_secret_lines() {
    let lines = |setting: &str, environment: &[(&str, &str)]| {
        let settings = load(format!("{IRC}{setting}"), environment).unwrap();
        assert!(!format!("{settings:?}").contains("31337"));
        settings.irc["Libera"].on_connect.iter().map(|line| line.expose().to_owned()).collect::<Vec<_>>()
    };
    let expected = ["AUTH a, 31337", "MODE dice +x"];
    assert_eq!(lines("on_connect = \"\"\"\n  AUTH a, 31337\n\n  MODE dice +x\n\"\"\"", &[]), expected);
    assert_eq!(lines("on_connect = [\"AUTH a, 31337\", \"MODE dice +x\"]", &[]), expected);
    assert_eq!(lines("", &[("DICEGATE_IRC__LIBERA__ON_CONNECT", "AUTH a, 31337\r\nMODE dice +x")]), expected);
    assert_eq!(lines("on_connect_file = \"secret.txt\"", &[]), ["from a file"]);
    let refusal = load(format!("{IRC}on_connect = \"31337\""), &[]).unwrap_err();
    assert!(refusal.contains("`irc.Libera.on_connect` must be") && !refusal.contains("31337"), "{refusal}");
}

#[test]
fn a_homeserver_is_an_address_or_a_servers_name() {
    let homeserver = |text: &str| {
        let file = format!("[matrix.a]\nhomeserver = \"{text}\"\nuser = \"@dice:example.org\"\ntoken = \"a\"");
        load(file, &[("STATE_DIRECTORY", "/state")]).map(|all| all.matrix["a"].homeserver.to_string())
    };
    assert_eq!(homeserver("example.org:8448").unwrap(), "https://example.org:8448/");
    assert_eq!(homeserver("http://127.0.0.1:8008").unwrap(), "http://127.0.0.1:8008/");
    for wrong in ["@dice:example.org", "ftp://example.org", "https://a:b@example.org", ""] {
        assert!(homeserver(wrong).unwrap_err().contains("must be a server's name, or an address"), "{wrong}");
    }
}

#[test]
fn discords_ids_are_read_with_or_without_quotes() {
    let relays = |setting: &str, environment: &[(&str, &str)]| {
        load(format!("[discord]\ntoken = \"a\"\n{setting}"), environment).map(|all| all.discord.unwrap().relays)
    };
    assert_eq!(relays("relays = [\"900\", 901]", &[]).unwrap(), [900, 901]);
    assert_eq!(relays("", &[("DICEGATE_DISCORD__RELAYS", "900, 901")]).unwrap(), [900, 901]);
    assert!(relays("relays = [\"PluralKit\"]", &[]).unwrap_err().contains("`discord.relays` must be a list of ids"));
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let utf16 = |order: fn(u16) -> [u8; 2]| format!("\u{feff}{IRC}").encode_utf16().flat_map(order).collect();
    let files: [Vec<u8>; 6] = [
        format!("\u{feff}{IRC}").into(),
        IRC.replace('\n', "\r\n").into(),
        IRC.replace('\n', "\r").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        IRC.chars().map(|c| c as u8).collect(),
    ];
    for file in files {
        assert_eq!(load(file, &[]).unwrap().irc["Libera"].channels, ["#été"]);
    }
}

#[test]
fn a_fault_names_the_file_and_the_key_but_never_the_value() {
    let matrix = "[matrix.home]\nhomeserver = \"https://example.org\"\nuser = \"@dice:example.org\"\n";
    for (file, expected) in [
        (format!("{IRC}nik = \"x\""), "`irc.Libera.nik` is not a setting; did you mean `nick`?"),
        (
            format!("{IRC}Password_File = \"x\""),
            "`irc.Libera.Password_File` is not a setting; did you mean `password_file`?",
        ),
        ("[log]\ncolour = true".into(), "`log.colour` is not a setting; the keys here are level, format"),
        ("[log]\nlevel = \"loud\"".into(), "`log.level` must be one of error, warn, info, debug"),
        (format!("{IRC}port = 70000"), "`irc.Libera.port` must be a whole number from 1 to 65535"),
        (format!("{IRC}tls = \"maybe\""), "`irc.Libera.tls` must be true or false"),
        (
            format!("{IRC}lines_per_second = -1"),
            "`irc.Libera.lines_per_second` must be a number from 0.01 to 1000000, or 0 for no pacing",
        ),
        (format!("{IRC}password = 31337"), "`irc.Libera.password` must be text, in quotes"),
        (
            format!("{IRC}password = \"31337\\r\\nQUIT\""),
            "`irc.Libera.password` must be one line of text, not empty, and with no invisible character",
        ),
        (format!("{IRC}password = \"31337"), "line 4 is not TOML, at `password`: invalid basic string"),
        (
            format!("{IRC}password = “31337”"),
            "line 4 is not TOML, at `password`: it has curly quotes; use straight ones (\")",
        ),
        (
            format!("{IRC}channel_keys = \"31337\""),
            "`irc.Libera.channel_keys` must be channels, each with its key, such as \"#one key, #two key\"",
        ),
        (
            format!("{IRC}sasl_account = \"dice\""),
            "`irc.Libera.sasl_password` is missing; add it, or remove `sasl_account`",
        ),
        (
            format!("{IRC}tls = false\ncertificate_file = \"bot.pem\""),
            "`irc.Libera.certificate_file` is set, but `tls` is false; keep one",
        ),
        ("[irc.a]\nnick = \"x\"".into(), "`irc.a.server` is missing; add it"),
        (
            "[irc]\nserver = \"x\"".into(),
            "`irc.server` must be in a section with a name of your choice, such as [irc.main]",
        ),
        (
            "[irc]\nchannels = [\"#a\"]".into(),
            "`irc.channels` must be in a section with a name of your choice, such as [irc.main]",
        ),
        ("[[irc]]".into(), "`irc` must be in a section with a name of your choice, such as [irc.main]"),
        (
            "[irc.a]\nchannels = [#a]\ntls = false".into(),
            "line 2 is not TOML, at `channels`: a channel needs quotes, as in [\"#my-table\"]",
        ),
        ("[log]\nlevel = 3".into(), "`log.level` must be one of error, warn, info, debug"),
        (
            "discord.token = \"a\u{200b}\"".into(),
            "`discord.token` must be one line of text, not empty, and with no invisible character",
        ),
        ("[limits]\nnesting = 129".into(), "`limits.nesting` must be a whole number from 1 to 128"),
        (
            "[metrics]\nlisten = 9464".into(),
            "`metrics.listen` must be an address and a port, such as \"127.0.0.1:9464\"",
        ),
        (matrix.into(), "`matrix.home.password` is missing; add it, or a `token`"),
        (
            format!("{matrix}token = \"a\"\npassword = \"b\""),
            "`matrix.home.password` and `token` are both set; keep one",
        ),
        (
            "[discord]\ntoken = \"a\"\ntoken_file = \"secret.txt\"".into(),
            "`discord.token_file` and `discord.token` are both set; keep one",
        ),
        (
            "[discord]\ntoken_file = \"31337\"".into(),
            "`discord.token_file` names a file that cannot be read: No such file or directory (os error 2)",
        ),
    ] {
        assert_eq!(load(&file, &[]).unwrap_err(), format!("bot.toml: {expected}"));
    }
}

#[test]
fn a_fault_in_the_environment_names_the_variable() {
    for (name, value, expected) in [
        ("DICEGATE_IRC__LIBERA__NIKC", "x", "`irc.Libera.nikc` is not a setting; did you mean `nick`?"),
        ("DICEGATE_IRC__LIBERA__PORT", "many", "`irc.Libera.port` must be a whole number from 1 to 65535"),
        ("DICEGATE_STATEDIR", "/tmp", "`statedir` is not a setting; did you mean `state_dir`?"),
    ] {
        assert_eq!(load(IRC, &[(name, value)]).unwrap_err(), format!("the variable {name}: {expected}"));
    }
    let incomplete = load("[irc.a]", &[("DICEGATE_IRC__A__PASSWORD", "x")]);
    assert_eq!(incomplete.unwrap_err(), "bot.toml: `irc.a.server` is missing; add it");
}
