# shellcheck shell=bash
# The servers that the tests talk to. Each serve_ function sets one up in a folder and becomes it,
# listening on loopback only. Run again on the same folder, it restarts the server with its data.

PATH=$PATH:/usr/sbin:/usr/local/sbin

readonly synapse_version=1.163.2
readonly synapse="${XDG_CACHE_HOME:-$HOME/.cache}/dicegate/synapse-$synapse_version"

# make_certificates FOLDER: an authority, a server's certificate from it, and the bot's own.
make_certificates() {
  local -ra new=(openssl req -x509 -newkey rsa:2048 -nodes -days 2)
  "${new[@]}" -subj /CN=test-authority -keyout "$1/ca.key" -out "$1/ca.pem" 2>/dev/null
  "${new[@]}" -subj /CN=irc.test -CA "$1/ca.pem" -CAkey "$1/ca.key" -keyout "$1/irc.key" -out "$1/irc.pem" \
    -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE 2>/dev/null
  "${new[@]}" -subj /CN=dicegate -keyout "$1/bot.key" -out "$1/bot.pem" 2>/dev/null
}

# become_unprivileged FOLDER COMMAND...: under root, the folder and the command are nobody's.
become_unprivileged() {
  local -r folder=$1
  shift
  ((EUID == 0)) || exec "$@"
  chown -R nobody "$folder"
  exec setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups "$@"
}

# serve_ngircd FOLDER PORT [MORE SETTINGS]
serve_ngircd() {
  mkdir -p "$1"
  cat >"$1/ngircd.conf" <<END
[Global]
Name = irc.test
Info = test
Listen = 127.0.0.1
Ports = $2
MotdPhrase = test
${3:-}
[Limits]
MaxConnectionsIP = 0
MaxPenaltyTime = 0
MaxJoins = 0
MaxNickLength = 30
[Options]
DNS = no
Ident = no
PAM = no
END
  exec ngircd --nodaemon --config "$1/ngircd.conf"
}

# serve_inspircd FOLDER PORT TLS_PORT SERVICES_PORT FOLDER_OF_CERTIFICATES
serve_inspircd() {
  mkdir -p "$1"
  cp "$5/irc.pem" "$5/irc.key" "$1"
  cat >"$1/inspircd.conf" <<END
<server name="irc.test" description="test" network="test">
<dns server="127.0.0.1">
<bind address="127.0.0.1" port="$2" type="clients">
<bind address="127.0.0.1" port="$3" type="clients" sslprofile="tls">
<bind address="127.0.0.1" port="$4" type="servers">
<sslprofile name="tls" provider="gnutls" certfile="$1/irc.pem" keyfile="$1/irc.key" hash="sha256" requestclientcert="yes">
<connect allow="*" resolvehostnames="no" fakelag="no" commandrate="1000000" threshold="1000000"
         localmax="999" globalmax="999" recvq="1M">
<link name="services.test" ipaddr="127.0.0.1" port="$4" sendpass="x" recvpass="x">
<uline server="services.test">
<sasl target="services.test" requiressl="no">
END
  printf '<module name="%s">\n' cap chanhistory hidechans ircv3 ircv3_{accounttag,batch,chghost,ctctags,msgid,servertime} \
    namesx sasl services_account spanningtree ssl_gnutls sslinfo uhnames >>"$1/inspircd.conf"
  become_unprivileged "$1" inspircd --nofork --nopid --nolog --config "$1/inspircd.conf"
}

# serve_hybrid FOLDER PORT: it keeps Debian's limits on what a client may send.
serve_hybrid() {
  mkdir -p "$1"
  cat >"$1/ircd.conf" <<END
serverinfo { name = "irc.test"; description = "test"; network_name = "test"; max_nick_length = 30; };
class { name = "users"; ping_time = 90 seconds; max_number = 999; sendq = 1 megabyte; recvq = 2560 bytes; };
listen { host = "127.0.0.1"; port = $2; };
auth { user = "*@*"; class = "users"; };
general { disable_auth = yes; throttle_count = 0; throttle_time = 0 seconds; default_floodcount = 10; };
END
  become_unprivileged "$1" ircd-hybrid -foreground -configfile "$1/ircd.conf" -pidfile "$1/ircd.pid" -logfile "$1/ircd.log"
}

# serve_anope FOLDER SERVICES_PORT
serve_anope() {
  mkdir -p "$1"
  cat >"$1/services.conf" <<END
uplink { host = "127.0.0.1"; port = $2; password = "x" }
serverinfo { name = "services.test"; description = "test"; pid = "$1/anope.pid"; motd = "motd" }
networkinfo { networkname = "test"; nicklen = 30; userlen = 10; hostlen = 64; chanlen = 64 }
options { casemap = "rfc1459"; readtimeout = 1s; warningtimeout = 4h; timeoutcheck = 3s; retrywait = 1s }
service { nick = "NickServ"; user = "services"; host = "services.test"; gecos = "test" }
module { name = "inspircd3" }
module { name = "enc_sha256" }
module { name = "m_sasl" }
module { name = "nickserv"; client = "NickServ"; forceemail = no }
module { name = "ns_register"; registration = "none" }
module { name = "ns_cert" }
command { service = "NickServ"; name = "REGISTER"; command = "nickserv/register" }
command { service = "NickServ"; name = "CERT"; command = "nickserv/cert" }
log { target = "services.log"; servers = "*" }
END
  become_unprivileged "$1" anope --nofork --{conf,db,log}dir="$1" --modulesdir=/usr/lib/anope
}

# serve_synapse FOLDER PORT: settings in FOLDER/more.yaml, if that is there, replace these.
serve_synapse() {
  mkdir -p "$1"
  [[ -e $1/more.yaml ]] || echo '{}' >"$1/more.yaml"
  cat >"$1/synapse.yaml" <<END
server_name: test
report_stats: false
signing_key_path: $1/synapse.key
media_store_path: $1/media
pid_file: $1/synapse.pid
database: {name: sqlite3, args: {database: $1/synapse.db}}
listeners: [{port: $2, bind_addresses: [127.0.0.1], type: http, resources: [{names: [client]}]}]
trusted_key_servers: []
federation_domain_whitelist: []
bcrypt_rounds: 4
enable_registration: true
enable_registration_without_verification: true
rc_message: &free {per_second: 1000, burst_count: 1000}
rc_registration: *free
rc_room_creation: *free
rc_login: {address: *free, account: *free, failed_attempts: *free}
rc_joins: {local: *free}
rc_invites: {per_room: *free, per_user: *free, per_issuer: *free}
END
  # Synapse would take seconds to make this itself.
  [[ -e $1/synapse.key ]] || echo "ed25519 test $(openssl rand -base64 32 | tr -d =)" >"$1/synapse.key"
  exec "$synapse/bin/python" -m synapse.app.homeserver --config-path "$1/synapse.yaml" --config-path "$1/more.yaml"
}

# serve_federated_synapse FOLDER PORT FEDERATION_PORT NAME OTHER_NAME: it speaks to that one other server.
serve_federated_synapse() {
  mkdir -p "$1"
  make_certificates "$1"
  cat >"$1/more.yaml" <<END
server_name: "$4"
listeners:
  - {port: $2, bind_addresses: [127.0.0.1], type: http, resources: [{names: [client]}]}
  - {port: $3, bind_addresses: [127.0.0.1], type: http, tls: true, resources: [{names: [federation]}]}
tls_certificate_path: $1/irc.pem
tls_private_key_path: $1/irc.key
federation_verify_certificates: false
federation_domain_whitelist: ["$5"]
ip_range_blacklist: []
END
  serve_synapse "$1" "$2"
}

# postgres_program NAME: Debian keeps PostgreSQL's programs off the PATH.
postgres_program() {
  local -ra found=(/usr/lib/postgresql/*/bin/"$1")
  if [[ -x ${found[-1]} ]]; then echo "${found[-1]}"; else echo "$1"; fi
}

# serve_postgres FOLDER PORT [OPTION...]: the user "dice" needs no password.
serve_postgres() {
  mkdir -p "$1"
  cd "$1" || exit
  [[ -d data ]] || (become_unprivileged "$1" "$(postgres_program initdb)" -D data -A trust -U dice -E UTF8 --locale=C --no-sync)
  become_unprivileged "$1" "$(postgres_program postgres)" -D data -p "$2" -h 127.0.0.1 -k '' -N 200 "${@:3}"
}

# serve_postgres_with_tls FOLDER PORT: FOLDER/ca.pem vouches for it.
serve_postgres_with_tls() {
  mkdir -p "$1"
  make_certificates "$1"
  serve_postgres "$1" "$2" -c ssl=on -c "ssl_cert_file=$1/irc.pem" -c "ssl_key_file=$1/irc.key"
}
