import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Button, Form } from 'react-aria-components';
import type { Gateway } from '../gateway/gateway.ts';
import logo from '../logo.svg';
import { Field } from '../ui/fields.tsx';
import { Problem } from '../ui/states.tsx';

export function SignIn({ gateway, problem }: { gateway: Gateway; problem?: Error }): ReactNode {
  const { site, credentials } = gateway;
  const [key, setKey] = useState('');
  const leaving = useMutation({ mutationFn: () => credentials.leaveForProvider() });
  const hasProvider = site.oidc?.clientId !== undefined;
  const failure = leaving.error ? new Error(`Sign-in could not start: ${leaving.error.message}`) : problem;

  return (
    <div className="card stack sign-in">
      <img src={logo} alt="" width={40} height={40} />
      <h1>Sign in to {site.name}</h1>
      {failure && <Problem error={failure} />}
      {hasProvider && (
        <>
          <Button className="button primary" onPress={() => leaving.mutate()}>
            Sign in with your organisation
          </Button>
          <p className="divider">or</p>
        </>
      )}
      {site.oidc && !hasProvider && (
        <p className="muted">Single sign-on works here once the operator sets OAUTH_CLIENT_ID.</p>
      )}
      <Form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          credentials.keepKey(key.trim());
          // A fresh page holds nothing of whoever was signed in before.
          location.reload();
        }}
      >
        <Field
          label="API key"
          description="Kept in this tab until you close it."
          type="password"
          autoComplete="off"
          isRequired
          validate={(value) =>
            /^[ -~]*$/.test(value.trim()) ? null : 'A key has only ASCII characters. Paste it again.'
          }
          value={key}
          onChange={setKey}
        />
        <Button type="submit" className={hasProvider ? 'button' : 'button primary'}>
          Use this key
        </Button>
      </Form>
    </div>
  );
}
