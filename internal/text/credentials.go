package text

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
)

// RedactedCredential replaces a credential in a URL, which stays valid.
const RedactedCredential = "REDACTED"

var (
	// urlUserInfo captures the scheme, the user and any password.
	urlUserInfo = lazy.Regexp(`^(.*?)://([^/?#:@]*)(?::([^/?#@]+))?@`)
	// secretParameter matches such a parameter with its value.
	secretParameter = lazy.Regexp(`(?i)` + SecretQueryParameter + `([^&;#)\]>,]+)`)
	// placeholderPattern matches what documentation writes in the position of a credential.
	placeholderPattern = lazy.Regexp(`(?i)[<>{}\[\]()$*…]|\.\.\.|%s|xxx|^[a-z_.-]*` +
		`(?:pass|pwd|secret|token|key|user|name|example|sample|test|your|value|signature|redacted|foo|bar)[a-z_.-]*$`)
)

// SecretQueryParameter is a pattern for the name of a query parameter that holds a credential, with its delimiters.
const SecretQueryParameter = `[?&;#](?:[\w-]*(?:token|secret|password|signature|credential|api[-_]?key|access[-_]?key)|sig|key|auth)=`

// MaskURLCredentials replaces the password, token or secret query parameter of each URL in a text with [RedactedCredential].
// It keeps placeholders, such as "user:password@" and "?token=<TOKEN>".
func MaskURLCredentials(text string) string {
	var masked strings.Builder
	copied := 0
	for offset := 0; ; {
		separator := strings.Index(text[offset:], "://")
		if separator < 0 {
			break
		}
		start, end := offset+separator, len(text)
		if length := strings.IndexAny(text[start:], " \t\r\n\"'`"); length >= 0 {
			end = start + length
		}
		// The scheme cannot start within the previous URL.
		start = offset + len(strings.TrimRightFunc(text[offset:start], isSchemeCharacter))
		url := text[start:end]
		if replacement := maskQuery(maskUserInfo(url)); replacement != url {
			masked.WriteString(text[copied:start] + replacement)
			copied = end
		}
		offset = end
	}
	if copied == 0 {
		return text
	}
	return masked.String() + text[copied:]
}

func isSchemeCharacter(r rune) bool { return r == '+' || r|0x20 >= 'a' && r|0x20 <= 'z' }

func maskUserInfo(url string) string {
	if !strings.Contains(url, "@") {
		return url
	}
	match := urlUserInfo().FindStringSubmatch(url)
	if match == nil {
		return url
	}
	scheme, user, password, rest := match[1], match[2], match[3], url[len(match[0]):]
	// A token often stands alone as the user of an HTTP URL. Under other schemes the user is an account or a container.
	takesToken := strings.Contains(strings.ToLower(scheme), "http") || scheme == "github" || scheme == "gitlab"
	switch {
	case password != "" && password != user && !placeholderPattern().MatchString(password):
		return scheme + "://" + user + ":" + RedactedCredential + "@" + rest
	case password == "" && takesToken && isProbableToken(user):
		return scheme + "://" + RedactedCredential + "@" + rest
	}
	return url
}

// secretParameterEndings end every name that [SecretQueryParameter] matches. They let most URLs skip the regular expression.
var secretParameterEndings = []string{"token=", "secret=", "password=", "signature=", "credential=", "key=", "sig=", "auth="}

func maskQuery(url string) string {
	if !strings.Contains(url, "=") || !slices.ContainsFunc(secretParameterEndings, func(ending string) bool { return strings.Contains(strings.ToLower(url), ending) }) {
		return url
	}
	return secretParameter().ReplaceAllStringFunc(url, func(parameter string) string {
		name, value, _ := strings.Cut(parameter, "=")
		if !isProbableToken(value) {
			return parameter
		}
		return name + "=" + RedactedCredential
	})
}

// isProbableToken reports whether a value is no placeholder, and has a digit or is longer than a word.
func isProbableToken(value string) bool {
	const maxWordLength = 15
	return (strings.ContainsAny(value, "0123456789") || len(value) > maxWordLength) && !placeholderPattern().MatchString(value)
}
